#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "engine/runtime/runtime.h"

namespace geodesic {

// A sample sort, which has no serial pass over the items. They must all differ.
template <class Item, class Less>
void parallel_sort(std::vector<Item>& items, Less less, Runtime& runtime) {
  constexpr std::size_t kItemsPerBucket = 1 << 15;
  constexpr std::size_t kSamplesPerBucket = 16;
  const std::size_t buckets = std::min<std::size_t>(items.size() / kItemsPerBucket, 1024);
  if (buckets < 2) return std::sort(items.begin(), items.end(), less);

  std::vector<Item> samples, splitters;
  for (std::size_t at = 0; at < buckets * kSamplesPerBucket; ++at)
    samples.push_back(items[at * 0x9E3779B97F4A7C15 % items.size()]);
  std::sort(samples.begin(), samples.end(), less);
  for (std::size_t at = 1; at < buckets; ++at) splitters.push_back(samples[at * kSamplesPerBucket]);

  // The items are read in as many pieces as there are buckets.
  const Reservation memory(runtime.memory(), (items.size() + 2 * buckets * buckets) * sizeof(Item));
  std::vector<std::size_t> places(buckets * buckets);  // by piece and bucket
  const auto for_each_item = [&](auto visit) {
    runtime.parallel_for(buckets, [&](std::size_t piece, int) {
      runtime.poll();
      const std::size_t end = items.size() * (piece + 1) / buckets;
      for (std::size_t at = items.size() * piece / buckets; at < end; ++at) {
        const auto bucket = std::upper_bound(splitters.begin(), splitters.end(), items[at], less);
        visit(items[at], places[piece * buckets + (bucket - splitters.begin())]);
      }
    });
  };
  for_each_item([](const Item&, std::size_t& count) { ++count; });
  std::vector<std::size_t> begins;
  std::size_t placed = 0;
  for (std::size_t bucket = 0; bucket < buckets; ++bucket) {
    begins.push_back(placed);
    for (std::size_t piece = 0; piece < buckets; ++piece)
      placed += std::exchange(places[piece * buckets + bucket], placed);
  }
  begins.push_back(placed);
  std::vector<Item> sorted(items.size());
  for_each_item([&](const Item& item, std::size_t& place) { sorted[place++] = item; });
  runtime.parallel_for(buckets, [&](std::size_t bucket, int) {
    runtime.poll();
    std::sort(sorted.begin() + begins[bucket], sorted.begin() + begins[bucket + 1], less);
  });
  items = std::move(sorted);
}

}  // namespace geodesic
