// Compiled once for each instruction set.

#include "engine/filter/kernels/gain.hpp"
#include "engine/filter/kernels/passes.hpp"
#include "engine/filter/kernels/pointwise.hpp"
#include "fft/cpu/schedule.hpp"

namespace spindrift::fft::cpu {

template struct PassEntry<this_set, filter::RowsOut<1>>;
template struct PassEntry<this_set, filter::RowsOut<2>>;
template struct PassEntry<this_set, filter::RowsOut<3>>;
template struct PassEntry<this_set, filter::RowsOut<4>>;
template struct PassEntry<this_set, filter::Columns<>>;
template struct PassEntry<this_set, filter::RowsBack<1>>;
template struct PassEntry<this_set, filter::RowsBack<2>>;
template struct PassEntry<this_set, filter::RowsBack<3>>;
template struct PassEntry<this_set, filter::RowsBack<4>>;
template struct ForEachEntry<this_set, filter::LayKernel>;
template struct ForEachEntry<this_set, filter::ApplyFactor>;
template struct ForEachEntry<this_set, filter::StoreGain>;
template struct ForEachEntry<this_set, filter::Convert>;
template struct ForEachEntry<this_set, filter::Compare>;
template struct ForEachEntry<this_set, filter::FoldBack>;
template struct ForEachEntry<this_set, filter::Brightness>;
template struct ForEachEntry<this_set, filter::DrawSpectrum>;

}  // namespace spindrift::fft::cpu
