#pragma once

// All that the program needs from the operating system. The functions that set variables of the
// environment must run before other threads read it.

namespace spindrift::demo {

bool stderr_is_terminal();
/// Whether standard output is a terminal whose user has not turned colours off.
bool stdout_takes_colour();

/// Whether the session names an X or Wayland display.
bool has_display();
/// Whether this is the Windows Subsystem for Linux, or a container in it.
bool runs_in_wsl();

/// Mesa warns of each GPU that it cannot open, though another device then serves.
void silence_mesa_warnings();

/// On a hybrid laptop, asks that windows be drawn by the NVIDIA GPU (PRIME render offload), since
/// CUDA cannot share with the integrated one. Does nothing, and returns false, where there is no
/// NVIDIA driver or the user has chosen a GPU.
bool request_nvidia_offload();
/// Undoes a request that returned true.
void withdraw_nvidia_offload();

}  // namespace spindrift::demo
