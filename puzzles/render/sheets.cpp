#include "puzzles/render/sheets.h"

#include <absl/cleanup/cleanup.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>
#include <absl/strings/str_split.h>

#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <system_error>

#include "engine/store/whole_file.h"
#include "puzzles/render/svg.h"
#include "puzzles/scene/subprocess.h"

namespace geodesic {
namespace {

// A4, at 96 to the inch.
constexpr Point kSheet{793.7, 1122.5};
constexpr double kSheetMargin = 48;
constexpr double kTextWidth = kSheet.x - 2 * kSheetMargin;
constexpr double kGutter = 28;
constexpr double kColumnWidth = (kTextWidth - kGutter) / 2;
constexpr double kBoardHeight = 205;
constexpr double kLeading = 1.35;

// Breaks only between `words`, unless one is wider than a line.
std::vector<std::string> wrapped(const std::vector<std::string>& words, double ems) {
  ems *= 1.13;  // running text is narrower than labels
  std::vector<std::string> lines(1);
  for (const std::string& word : words) {
    if (!lines.back().empty()) lines.back() += ' ';
    if (!lines.back().empty() && width_of(lines.back() + word) > ems) lines.emplace_back();
    for (const char byte : word) {
      if ((byte & 0xc0) != 0x80 && width_of(lines.back()) > ems) lines.emplace_back();
      lines.back() += byte;
    }
  }
  return lines;
}

std::vector<std::string> words_in(std::string_view text) {
  return absl::StrSplit(std::string(text), absl::ByAnyChar(" \t\r\n"), absl::SkipEmpty());
}

// Things one below the other.
struct Column {
  void add_line(const std::string& line, double size, const char* style = "") {
    svg += svg_text({0, height + size}, "start", line,
                    absl::StrFormat(R"(font-size="%.1f" %s)", size, style));
    height += kLeading * size;
  }

  std::string svg;
  double height = 0;
};

constexpr const char* kBold = R"(font-weight="700")";

Column heading_of(std::size_t number, const Printed& puzzle, double width) {
  const std::string& title = puzzle.caption.title;
  const std::string text =
      title.empty() ? absl::StrCat("Puzzle ", number) : absl::StrCat(number, ". ", title);
  Column column{svg_text({width, 14}, "end", puzzle.length, R"(font-size="12" fill="#555")")};
  for (const std::string& line :
       wrapped(words_in(text), (width - 11 * width_of(puzzle.length)) / 16.5))
    column.add_line(line, 14, kBold);
  column.svg += svg_line({0, column.height + 2}, {width, column.height + 2}, R"(stroke="#bbb")");
  column.height += 6;
  return column;
}

Column card_of(std::size_t number, const Printed& puzzle, double width) {
  Column card = heading_of(number, puzzle, width);
  const double room = kBoardHeight * width / kColumnWidth;
  const double scale = std::min({1.0, width / puzzle.size.x, room / puzzle.size.y});
  const Point corner = (Point{width, room} - puzzle.size * scale) * 0.5 + Point{0, card.height};
  absl::StrAppendFormat(&card.svg, "<g transform=\"translate(%.1f %.1f) scale(%.4f)\">\n%s</g>\n",
                        corner.x, corner.y, scale, puzzle.board);
  card.height += room + 2;
  for (const std::string& line : wrapped(words_in(puzzle.caption.text), width / 10))
    card.add_line(line, 10, R"(fill="#444")");
  return card;
}

class Sheets {
 public:
  void begin_sheet() { sheets_.emplace_back(), used_ = 0; }

  // On the next sheet, if this one lacks room for it and for `spare` more.
  void add(const Column& part, double spare = 0) {
    if (used_ > 0 && used_ + part.height + spare > kSheet.y - 2 * kSheetMargin) begin_sheet();
    sheets_.back() += svg_moved({kSheetMargin, kSheetMargin + used_}, part.svg);
    used_ += part.height;
  }

  void add_text(const std::vector<std::string>& words, double size, const char* style = "") {
    for (const std::string& line : wrapped(words, kTextWidth / size / (*style == 0 ? 1 : 1.18))) {
      Column column;
      column.add_line(line, size, style);
      add(column);
    }
  }

  void skip(double height) { used_ += height; }

  std::string as_pdf(const Runtime& runtime) const {
    std::string folder = std::filesystem::temp_directory_path() / "geodesic-XXXXXX";
    if (mkdtemp(folder.data()) == nullptr)
      throw std::system_error(errno, std::generic_category(), "cannot make a temporary folder");
    const absl::Cleanup remove = [&] {
      std::error_code ignored;
      std::filesystem::remove_all(folder, ignored);
    };
    std::vector<std::string> command{"rsvg-convert", "--format=pdf"};
    for (std::size_t at = 0; at < sheets_.size(); ++at) {
      const std::string number = svg_text({kSheet.x / 2, kSheet.y - 28}, "middle",
                                          absl::StrCat(at + 1), R"(font-size="10" fill="#555")");
      command.push_back(absl::StrCat(folder, "/", at, ".svg"));
      write_whole_file(command.back(), svg_document(kSheet, "", sheets_[at] + number));
    }
    return output_of(command, "", "a .pdf needs librsvg (apt-get install librsvg2-bin)", runtime);
  }

 private:
  std::vector<std::string> sheets_ = {""};
  double used_ = 0;
};

// A large board would be too small to read in a column.
bool needs_full_width(const Printed& puzzle) {
  return std::min(kColumnWidth / puzzle.size.x, kBoardHeight / puzzle.size.y) < puzzle.least_scale;
}

}  // namespace

std::string write_sheets(const Caption& pack, const std::vector<Printed>& puzzles,
                         const Runtime& runtime) {
  Sheets sheets;
  sheets.add_text(words_in(pack.title), 22, kBold);
  for (const auto paragraph : absl::StrSplit(pack.text, '\n', absl::SkipWhitespace())) {
    sheets.skip(4);
    sheets.add_text(words_in(std::string(paragraph)), 12);
  }
  for (std::size_t at = 0; at < puzzles.size(); ++at) {
    const bool is_wide = puzzles.size() == 1 || needs_full_width(puzzles[at]);
    Column row = card_of(at + 1, puzzles[at], is_wide ? kTextWidth : kColumnWidth);
    if (!is_wide && at + 1 < puzzles.size() && !needs_full_width(puzzles[at + 1])) {
      ++at;
      const Column right = card_of(at + 1, puzzles[at], kColumnWidth);
      row = {row.svg + svg_moved({kColumnWidth + kGutter, 0}, right.svg),
             std::max(row.height, right.height)};
    }
    sheets.skip(14);
    sheets.add(row);
  }

  sheets.begin_sheet();
  sheets.add_text({"Answers"}, 22, kBold);
  for (std::size_t at = 0; at < puzzles.size(); ++at) {
    sheets.skip(10);
    sheets.add(heading_of(at + 1, puzzles[at], kTextWidth), 20);
    std::vector<std::string> moves = puzzles[at].answer;
    for (std::size_t move = 0; move + 1 < moves.size(); ++move) moves[move] += ";";
    if (!moves.empty()) sheets.add_text(moves, 11);
    for (const std::string& note : puzzles[at].notes) sheets.add_text(words_in(note), 11);
  }
  return sheets.as_pdf(runtime);
}

}  // namespace geodesic
