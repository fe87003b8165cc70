#pragma once

#include <functional>
#include <memory>

#include "demos/view/view.hpp"
#include "demos/view/view_options.hpp"

namespace spindrift::demo {

using ViewFactory = std::function<std::unique_ptr<View>(const EngineOptions&)>;

/// Opens the window or the headless context, shows the view until the user or --frames ends it,
/// and saves what was asked for. Space pauses, h hides the overlay, x presses the next button of
/// "Break it", and Esc quits.
///
/// An error in a frame goes to the log, and the window stays. It is thrown only where nobody can
/// answer it: when headless, or when a run with --frames has nothing to show.
void run_view(const ViewOptions& options, const ViewFactory& make_view);

}  // namespace spindrift::demo
