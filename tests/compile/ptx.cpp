// What a machine with no GPU can see in the generated code.
#include <catch2/catch_test_macros.hpp>

#include <algorithm>
#include <fstream>
#include <map>
#include <set>
#include <sstream>
#include <string>
#include <vector>

namespace {

using instructions = std::vector<std::string>;

/// Each kernel's instructions, without the moves and negations that the assembler folds away. They come from every
/// file, or from `only_file`.
std::map<std::string, instructions> kernels(const std::string& only_file = "") {
  std::map<std::string, instructions> found;
  for (const std::string path : {PTX_FILES}) {
    if (path.find(only_file, path.rfind('/')) == std::string::npos) {
      continue;
    }
    std::ifstream file(path);
    instructions* current = nullptr;
    for (std::string line; std::getline(file, line);) {
      std::string first;
      std::istringstream(line) >> first;
      if (const auto entry = line.find(".entry "); entry != std::string::npos) {
        current = &found[line.substr(entry + 7, line.find('(') - entry - 7)];
      } else if (current != nullptr && line.find(';') != std::string::npos && first[0] != '.' &&
                 first.rfind("mov", 0) != 0 && first.rfind("neg", 0) != 0) {
        current->push_back(line);
      }
    }
  }
  return found;
}

bool has(const instructions& code, const char* text) {
  return std::any_of(code.begin(), code.end(),
                     [&](const std::string& line) { return line.find(text) != std::string::npos; });
}

} // namespace

TEST_CASE("the operators, complex and the casts cost what the same arithmetic by hand costs") {
  const auto all = kernels();
  for (const std::string work : {"sum", "scale", "product", "cast"}) {
    CAPTURE(work);
    // A product that commutes leaves one multiply and add unfused.
    const auto allowed = all.at(work + "_by_hand").size() + (work == "product" ? 1 : 0);
    CHECK(all.at(work + "_by_operators").size() <= allowed);
    CHECK(all.at(work + "_by_complex").size() <= allowed);
  }
}

TEST_CASE("atomic_add on cuComplex is one vector atomic") { CHECK(has(kernels().at("add_atomically"), "add.v2.f32")); }

TEST_CASE("every kernel of the library waits for the one ahead before it touches global memory") {
  std::set<std::string> checked;
  for (const auto& [name, code] : kernels()) {
    const auto end = name.find("_kernelI");
    if (name.rfind("_ZN6argand", 0) == 0 && end != std::string::npos) {
      CAPTURE(name);
      const auto first = std::find_if(code.begin(), code.end(), [](const std::string& line) {
        return has({line}, "griddepcontrol.wait") || (has({line}, ".global") && !has({line}, "cvta"));
      });
      CHECK((first != code.end() && has({*first}, "griddepcontrol.wait")));
      checked.insert(name.substr(0, end));
    }
  }
  CHECK(checked.size() == 13);
}

TEST_CASE("cuComplex kernels load 16 bytes at a time and do no double arithmetic") {
  int checked = 0;
  for (const auto& [name, code] : kernels("library_kernels")) {
    if (name.find("argand") != std::string::npos) {
      CAPTURE(name);
      CHECK((has(code, "ld.global.v4.") || has(code, "ld.global.v2.u64")));
      CHECK(!has(code, ".f64"));
      ++checked;
    }
  }
  CHECK(checked >= 7);
}
