#include <exception>

#include "demos/bake/bake_command.hpp"
#include "demos/cli/command_line.hpp"
#include "demos/cli/console.hpp"
#include "demos/doctor/doctor_command.hpp"
#include "demos/fft/fft_command.hpp"
#include "demos/filter/filter_command.hpp"
#include "demos/gauge/gauge_command.hpp"
#include "demos/learn/learn_command.hpp"
#include "demos/ocean/ocean_command.hpp"

int main(int argc, char** argv) {
  namespace demo = spindrift::demo;
  try {
    demo::CommandLine command_line;
    demo::add_ocean_command(command_line);
    demo::add_bake_command(command_line);
    demo::add_gauge_command(command_line);
    demo::add_filter_command(command_line);
    demo::add_fft_command(command_line);
    demo::add_learn_command(command_line);
    demo::add_doctor_command(command_line);
    command_line.run({argv + 1, argv + argc}, "ocean");
    demo::flush_output();
    return 0;
  } catch (const std::exception& exception) {
    const spindrift::Error error = demo::as_error(exception);
    demo::report(error.what());
    return error.kind() == spindrift::ErrorKind::invalid_input ? 2 : 1;
  }
}
