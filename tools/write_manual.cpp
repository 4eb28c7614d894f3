// Writes the man page and the shells' completions into the current folder, for installing.

#include <fstream>
#include <iostream>
#include <utility>

#include "cli/manual/manual.h"

int main() {
  using namespace geodesic::cli;
  for (const auto& [name, text] :
       {std::pair{"geodesic.1", man_page()}, std::pair{"geodesic.bash", bash_completion()},
        std::pair{"geodesic.zsh", zsh_completion()}}) {
    if (!(std::ofstream(name) << text << std::flush)) {
      std::cerr << "write_manual: cannot write " << name << '\n';
      return 1;
    }
  }
}
