#pragma once

#include <string>

#include "tests/program/on_display.hpp"

namespace spindrift::test {

/// A small window of one of the program's views, whose last frame goes to shot.npy.
class ViewWindow : public OnDisplay {
 protected:
  void start(const std::string& arguments, const std::string& environment = "") {
    launch(command_ + " --size 640x400 --screenshot shot.npy " + arguments, environment);
  }

  void open(const std::string& arguments, const std::string& environment = "") {
    start(arguments, environment);
    focus();
    send("mousemove 500 200");
  }

  std::string command_ = "ocean";
};

}  // namespace spindrift::test
