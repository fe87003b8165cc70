#include "engine/filter/ends.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "fft/executor.hpp"
#include "spindrift/error.hpp"

namespace spindrift::filter {
namespace {

static_assert(static_cast<int>(Number::float16) == PixelCode::float16 &&
              static_cast<int>(Alpha::ignored) == PixelCode::ignored);

[[noreturn]] void refuse(std::string cause, std::string fix) {
  throw Error(ErrorKind::invalid_input, std::move(cause), std::move(fix));
}

bool has_alpha(const PixelFormat& format) {
  return format.alpha == Alpha::straight || format.alpha == Alpha::premultiplied;
}

}  // namespace

Ends::Ends(const Device& device, const Engine* engine, const FilterOptions& options)
    : device_(device), width_(options.width), height_(options.height) {
  require_in_range("width", width_, {1, limits::picture_side}, "pixels");
  require_in_range("height", height_, {1, limits::picture_side}, "pixels");
  add("input", options.input, engine);
  add("output", options.output, engine);
  const PixelFormat in = format(input_end);
  const PixelFormat out = format(output_end);
  if (in.colours() != out.colours() || (has_alpha(in) && !has_alpha(out))) {
    refuse(fmt::format("The input has {} colours{}, and the output has {}{}.", in.colours(),
                       has_alpha(in) ? " and alpha" : "", out.colours(),
                       has_alpha(out) ? " and alpha" : ""),
           "Give the output the input's channels, and say of both what the last one is.");
  }
  if (options.spectrum) {
    add("spectrum", *options.spectrum, engine);
    require_in_range("spectrum channels", format(spectrum_end).channels, {1, 1});
  }

  route_.reason = device.info().reason;
  if (std::ranges::any_of(ends_, [](const End& end) { return end.in_gl.has_value(); })) {
    choose_route(*engine, options.sharing);
  }
}

void Ends::add(std::string_view name, const FilterEnd& end, const Engine* engine) {
  End& added = ends_.emplace_back();
  added.name = name;
  added.format = end.format;
  const bool in_gl = end.gl_texture != 0 || end.gl_buffer != 0;
  if (in_gl && (engine == nullptr || (end.gl_texture != 0 && end.gl_buffer != 0))) {
    refuse(fmt::format("The {} names a texture and a buffer, or either with no engine.", name),
           "Name one of the two, and make the filter with an Engine.");
  }
  if (end.gl_texture != 0) {
    added.in_gl = gl::HostPicture::texture(engine->gl_api(), end.gl_texture, width_, height_);
    added.format.number = added.in_gl->number();
    added.format.channels = added.in_gl->channels();
  }
  require_in_range(fmt::format("{} channels", name), added.format.channels,
                   {added.format.alpha == Alpha::none ? 1.0 : 2.0, 4});
  added.bytes = added.format.pixel_bytes() * width_ * height_;
  if (end.gl_buffer != 0) {
    added.in_gl = gl::HostPicture::buffer(engine->gl_api(), end.gl_buffer, added.bytes);
  }
}

void Ends::choose_route(const Engine& engine, Sharing wanted) {
  std::vector<fft::GlObject> objects;
  bool mappable = true;
  for (End& end : ends_) {
    if (end.in_gl) {
      // An object that is both input and output can be registered only once.
      const fft::GlObject object = end.in_gl->object();
      end.shared_object = std::ranges::find(objects, object) - objects.begin();
      if (end.shared_object == objects.size()) {
        objects.push_back(object);
      } else if (&end != &ends_.at(output_end) || end.bytes != ends_.at(input_end).bytes) {
        refuse(
            fmt::format("The {} is in the OpenGL object of another end.", end.name),
            "Give it one of its own. The output may also be the input, in a format of its size.");
      }
      mappable = mappable && end.in_gl->mappable();
    }
  }
  route_ = gl::choose_route(engine, objects, mappable ? wanted : Sharing::copied);
  if (!mappable && device_.info().reason.empty()) {
    route_.reason =
        "Pictures are copied, since CUDA maps only textures of 1, 2 or 4 channels of one size. Use "
        "GL_RGBA8, GL_RGBA16F or the like.";
  }
  for (End& end : ends_) {
    if (end.in_gl && !route_.share) {
      copy_of(end);
      if (!device_.executor()->uses_host_memory()) {
        between_gl_and_gpu_.resize(std::max(between_gl_and_gpu_.size(), end.bytes));
      }
    }
  }
}

PixelCode Ends::code(Role role) const {
  const End& end = ends_.at(role);
  return PixelCode::of(static_cast<PixelCode::Number>(end.format.number), end.format.channels,
                       end.format.encoding == Encoding::srgb,
                       static_cast<PixelCode::Alpha>(end.format.alpha),
                       route_.share && end.in_gl && end.in_gl->is_texture());
}

void Ends::check(const Memories& memories) const {
  for (std::size_t role = 0; role < roles; ++role) {
    const detail::Bytes memory = memories.at(role);
    const End* end = role < ends_.size() ? &ends_[role] : nullptr;
    const std::size_t bytes = end != nullptr && !end->in_gl ? end->bytes : 0;
    if (memory.size != bytes) {
      refuse(fmt::format("The {} was given {} bytes of memory, and takes {}.",
                         end != nullptr ? end->name : "spectrum", memory.size, bytes),
             "Give width x height packed pixels, or {} for an end that is in OpenGL or absent.");
    }
    if (end != nullptr && end->in_gl) {
      end->in_gl->require_unchanged();
    }
    if (end != nullptr && bytes > 0) {
      check_reachable(*end, memory);
    }
  }
  const auto require_apart = [&](Role first, Role second) {
    if (detail::overlap(memories.at(first), memories.at(second))) {
      refuse(fmt::format("The {} and the {} overlap.", ends_.at(first).name, ends_.at(second).name),
             "Give each memory of its own. The output may also be just the input.");
    }
  };
  if (memories[input_end].address != memories[output_end].address ||
      memories[input_end].size != memories[output_end].size) {
    require_apart(input_end, output_end);
  }
  require_apart(input_end, spectrum_end);
  require_apart(output_end, spectrum_end);
}

void Ends::check_reachable(const End& end, detail::Bytes memory) const {
  if (memory.place != detail::Place::host) {
    device_.executor()->require_own(memory);
  }
  // A GPU moves a pixel in one access, unless it has three channels.
  const bool whole =
      end.format.channels != 3 && !by_copy(end, memory) && !device_.executor()->uses_host_memory();
  const std::size_t alignment = end.format.pixel_bytes() / (whole ? 1 : end.format.channels);
  if (memory.start() % alignment != 0) {
    refuse(fmt::format("The {} does not start at a multiple of {} bytes.", end.name, alignment),
           "Start it at a whole pixel.");
  }
}

bool Ends::by_copy(const End& end, detail::Bytes memory) const {
  if (end.in_gl) {
    return !route_.share;
  }
  return memory.place == detail::Place::host && !device_.executor()->uses_host_memory();
}

void* Ends::copy_of(End& end) {
  if (end.copy.bytes() == 0) {
    end.copy = DeviceMemory(device_, end.bytes, 1);
  }
  return end.copy.address();
}

void Ends::bring_input(detail::Bytes memory) {
  End& end = ends_.at(input_end);
  if (!by_copy(end, memory)) {
    return;
  }
  const fft::StageScope stage(*device_.executor(), "copy in", fft::Clock::host);
  void* from = memory.address;
  if (end.in_gl) {
    from = between_gl_and_gpu_.empty() ? copy_of(end) : between_gl_and_gpu_.data();
    end.in_gl->read(from);
  }
  if (from != copy_of(end)) {
    device_.executor()->upload(from, copy_of(end), end.bytes);
  }
}

Ends::Pictures Ends::pictures(const Memories& memories) {
  Pictures result{};
  for (std::size_t role = 0; role < ends_.size(); ++role) {
    End& end = ends_[role];
    Pixels& pixels = result.at(role);
    pixels = {memories.at(role).address, 0, width_, height_, code(static_cast<Role>(role))};
    if (by_copy(end, memories.at(role))) {
      pixels.memory = copy_of(end);
    } else if (pixels.code.surface()) {
      pixels.surface = route_.share->surface(end.shared_object, 0);
    } else if (end.in_gl) {
      pixels.memory = route_.share->memory(end.shared_object);
    }
  }
  return result;
}

void Ends::deliver(const Memories& memories) {
  for (std::size_t role = output_end; role < ends_.size(); ++role) {
    End& end = ends_[role];
    if (!by_copy(end, memories.at(role))) {
      continue;
    }
    const fft::StageScope stage(*device_.executor(), "copy out", fft::Clock::host);
    void* to = memories.at(role).address;
    if (end.in_gl) {
      to = between_gl_and_gpu_.empty() ? copy_of(end) : between_gl_and_gpu_.data();
    }
    if (to != copy_of(end)) {
      device_.executor()->download(copy_of(end), to, end.bytes);
    }
    if (end.in_gl) {
      end.in_gl->write(to);
    }
  }
}

}  // namespace spindrift::filter
