#include <utility>

#include "fft/cpu/line_plan.hpp"
#include "fft/cpu/line_recipe.hpp"
#include "fft/twiddles.hpp"

namespace spindrift::fft::cpu {
namespace {

/// Whether a line makes a table whose sides are short enough to bundle and long enough to fill the
/// lanes. If it is smooth, its sides are always near enough to that.
bool splits_well(int length) {
  const int side = shorter_side(length);
  return is_smooth(length) || (side >= 8 && length / side <= longest_bundled);
}

/// Bailey's four steps: a complex line as a table, transformed down, twisted, and transformed
/// across into its transpose.
template <class T>
class SplitLine {
 public:
  /// Of `line`, only the length, direction, scale and steps count.
  SplitLine(const Machine& machine, const Lines& line) {
    const int rows = shorter_side(line.length);
    const int columns = line.length / rows;
    // An odd number of whole vectors, so that the rows fall in different cache sets.
    const int lanes = lanes_of(machine.set, sizeof(T));
    const int whole_columns = (columns + lanes - 1) / lanes * lanes;
    const Int64 pitch = 2 * (whole_columns | lanes);
    table_ = DeviceMemory(machine.executor, rows * pitch, sizeof(T));

    const Int64 in = line.from.step;
    const Int64 out = line.to.step;
    down_ = make_bundle_step<T>(machine,
                                {LineKind::complex,
                                 rows,
                                 line.inverse,
                                 1,
                                 {columns, 1, 1},
                                 {in * columns, {in}},
                                 {pitch, {2}}},
                                line.length);
    across_ = make_bundle_step<T>(machine, {LineKind::complex,
                                            columns,
                                            line.inverse,
                                            line.scale,
                                            {rows, 1, 1},
                                            {2, {pitch}},
                                            {out * rows, {out}}});
  }

  void run(const T* from, T* to) const {
    auto* table = static_cast<T*>(table_.address());
    down_->run(from, table);
    across_->run(table, to);
  }

 private:
  DeviceMemory table_;
  std::unique_ptr<Step<T>> down_;
  std::unique_ptr<Step<T>> across_;
};

/// One line in memory, as transform_line() takes it.
template <class T>
struct StridedLine {
  const T* from;
  T* to;
  Int64 from_step;
  Int64 to_step;
  int swap;  ///< 1 exchanges real and imaginary parts, which makes the transform inverse.
  T scale;

  [[nodiscard]] Complex<T> get(int k) const {
    return {from[k * from_step + swap], from[k * from_step + 1 - swap]};
  }
  [[nodiscard]] T get_real(int k) const { return from[k]; }
  void set(int k, const Complex<T>& value) const {
    to[k * to_step + swap] = value.re * scale;
    to[k * to_step + 1 - swap] = value.im * scale;
  }
  void set_real(int k, T value) const { to[k] = value * scale; }
};

template <class T>
class LongStep final : public Step<T> {
 public:
  LongStep(const Machine& machine, const Lines& lines)
      : lines_(lines),
        recipe_(machine, lines.kind, lines.length, splits_well),
        direct_(lines.kind == LineKind::complex && recipe_.get().chirp == nullptr),
        split_(machine, direct_ ? lines : one_line(recipe_.inner_length())),
        inner_(machine.executor, direct_ ? 0 : recipe_.inner_length(), sizeof(Complex<T>)) {}

  void run(const T* from, T* to) const override {
    for (Int64 line = 0; line < lines_.count(); ++line) {
      const T* input = from + lines_.offset(lines_.from, line);
      T* output = to + lines_.offset(lines_.to, line);
      if (direct_) {
        split_.run(input, output);
      } else {
        transform_line<T>(recipe_.get(), *this,
                          StridedLine<T>{input, output, lines_.from.step, lines_.to.step,
                                         lines_.inverse ? 1 : 0, static_cast<T>(lines_.scale)});
      }
    }
  }

  /// The `smooth` of any_length.hpp. One buffer will do, since input k reads only the last output
  /// k.
  template <class Input>
  auto operator()(Input input) const {
    auto* line = static_cast<Complex<T>*>(inner_.address());
    for (int k = 0, length = recipe_.inner_length(); k < length; ++k) {
      line[k] = input(k);
    }
    split_.run(&line->re, &line->re);
    return [line](int k) { return line[k]; };
  }

 private:
  Lines lines_;
  LineRecipe<T> recipe_;
  bool direct_;
  SplitLine<T> split_;
  DeviceMemory inner_;
};

}  // namespace

template <class T>
std::unique_ptr<Step<T>> make_long_step(const Machine& machine, const Lines& lines) {
  return std::make_unique<LongStep<T>>(machine, lines);
}

template std::unique_ptr<Step<float>> make_long_step(const Machine&, const Lines&);
template std::unique_ptr<Step<double>> make_long_step(const Machine&, const Lines&);

}  // namespace spindrift::fft::cpu
