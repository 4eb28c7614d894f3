#pragma once

// The files of puzzles/render/page, which the build embeds.

namespace geodesic {

extern const char* const kPageMarkup;
extern const char* const kPageStyle;
extern const char* const kPageScript;

}  // namespace geodesic
