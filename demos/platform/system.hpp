#pragma once

// All that the program needs from the operating system. The functions that set variables of the
// environment must run before other threads read it.

namespace spindrift::demo {

bool stderr_is_terminal();

/// Mesa warns of each GPU that it cannot open, though another device then serves.
void silence_mesa_warnings();

/// On a hybrid laptop, asks that windows be drawn by the NVIDIA GPU (PRIME render offload), since
/// CUDA cannot share with the integrated one. Does nothing, and returns false, where there is no
/// NVIDIA driver or the user has chosen a GPU.
bool request_nvidia_offload();
/// Undoes a request that returned true.
void withdraw_nvidia_offload();

}  // namespace spindrift::demo
