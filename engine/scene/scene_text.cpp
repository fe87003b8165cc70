#include <fmt/format.h>
#include <fmt/ranges.h>
#include <toml++/toml.h>

#include <algorithm>
#include <charconv>
#include <limits>
#include <sstream>

#include "engine/scene/spelling.hpp"
#include "spindrift/error.hpp"
#include "spindrift/scene.hpp"

namespace spindrift {
namespace {

constexpr std::int64_t format_version = 1;

/// TOML's own spelling, on one line.
template <class Node>
std::string spelled(const Node& node) {
  std::ostringstream stream;
  stream << toml::toml_formatter(node, toml::format_flags::allow_unicode_strings);
  std::string text = stream.str();
  std::ranges::replace(text, '\n', ' ');
  return text;
}

std::optional<double> number_in(const toml::node& node) {
  if (const auto* whole = node.as_integer()) {
    return static_cast<double>(whole->get());
  }
  return node.value_exact<double>();
}

/// TOML's integers end at 2^63 - 1, so the larger ones are strings.
std::optional<std::uint64_t> whole_in(const toml::node& node) {
  if (const auto* whole = node.as_integer(); whole != nullptr && whole->get() >= 0) {
    return whole->get();
  }
  const std::string text = node.value_exact<std::string>().value_or("");
  std::uint64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(number)
                                                                  : std::nullopt;
}

std::optional<std::vector<double>> numbers_in(const toml::node& node) {
  const toml::array* array = node.as_array();
  std::vector<double> numbers;
  for (std::size_t i = 0; i < (array != nullptr ? array->size() : 1); ++i) {
    const std::optional<double> number = number_in(array != nullptr ? (*array)[i] : node);
    if (!number) {
      return std::nullopt;
    }
    numbers.push_back(*number);
  }
  return numbers;
}

/// Unset if the node is not of the key's type.
std::optional<KeyValue> value_in(const toml::node& node, const SceneKey& key,
                                 const std::filesystem::path& folder) {
  std::optional<std::string> text = node.value_exact<std::string>();
  if (!key.unset_word.empty() && text == key.unset_word) {
    return KeyValue();
  }
  switch (key.type) {
    case KeyType::number:
      return number_in(node);
    case KeyType::whole:
      return whole_in(node);
    case KeyType::numbers:
      return numbers_in(node);
    case KeyType::path:
      return text && !text->empty() ? (folder / *text).string() : text;
    case KeyType::time:
      return node.is_date_time() ? spelled(node) : text;
    case KeyType::word:
      break;
  }
  return text;
}

const SceneKey& find_key(std::string_view name, const toml::node& node, const std::string& origin) {
  std::vector<std::string_view> names{"version"};
  for (const SceneKey& key : scene_keys()) {
    if (key.name == name) {
      return key;
    }
    names.push_back(key.name);
  }
  throw Error(ErrorKind::invalid_input, fmt::format("{}{:?} is not a key.", origin, name),
              node.is_table() ? "A scene has no tables: write each key by itself, as in wind = 12."
                              : fmt::format("The nearest is \"{}\".", nearest_name(name, names)));
}

struct ValueSpeller {
  std::string_view unset_word;

  std::string operator()(std::monostate /*unset*/) const {
    return (*this)(std::string(unset_word));
  }
  std::string operator()(const std::string& text) const { return spelled(toml::value(text)); }
  /// The shortest digits that give the number back. toml++ would print 17.
  std::string operator()(double number) const {
    const std::string text = fmt::format("{}", number);
    return text == "-0" ? "-0.0" : text;
  }
  std::string operator()(std::uint64_t number) const {
    const std::string text = std::to_string(number);
    return std::in_range<std::int64_t>(number) ? text : (*this)(text);
  }
  std::string operator()(const std::vector<double>& numbers) const {
    std::vector<std::string> texts(numbers.size());
    std::ranges::transform(numbers, texts.begin(), *this);
    return fmt::format("[{}]", fmt::join(texts, ", "));
  }
};

}  // namespace

std::vector<SceneEntry> parse_scene(std::string_view text, const std::filesystem::path& file) {
  const auto origin_of = [&](const toml::source_region& place) {
    return fmt::format("\"{}\" line {}: ", file.string(), place.begin.line);
  };
  // toml++ goes one call deeper for each part of a dotted key, with no limit of its own.
  if (constexpr int most_dots = 4096; std::ranges::count(text, '.') > most_dots) {
    throw Error(ErrorKind::invalid_input,
                fmt::format("\"{}\" has more than {} dots.", file.string(), most_dots),
                "Check that it is a scene file.");
  }
  toml::table table;
  try {
    table = toml::parse(text);
  } catch (const toml::parse_error& error) {
    throw Error(ErrorKind::invalid_input,
                fmt::format("{}{}.", origin_of(error.source()), error.description()),
                "A scene is TOML in UTF-8, with lines like wind = 12, spectrum = \"pm\" and "
                "tiles = [500, 70]. Times, and seeds from 2^63, go in quotes.");
  }
  // First, since a later version's keys would only be called unknown.
  if (const toml::node* version = table.get("version");
      version != nullptr && number_in(*version) != format_version) {
    throw Error(
        ErrorKind::invalid_input,
        fmt::format("{}version cannot be {}.", origin_of(version->source()), spelled(*version)),
        fmt::format("This Spindrift reads files with version = {}; a later one may read more.",
                    format_version));
  }
  table.erase("version");

  std::vector<std::pair<std::string_view, const toml::node*>> lines;
  for (const auto& [name, node] : table) {
    lines.emplace_back(name.str(), &node);
  }
  std::ranges::sort(lines, {}, [](const auto& line) { return line.second->source().begin.line; });

  std::vector<SceneEntry> entries;
  for (const auto& [name, node] : lines) {
    const std::string origin = origin_of(node->source());
    const SceneKey& key = find_key(name, *node, origin);
    const std::optional<KeyValue> value = value_in(*node, key, file.parent_path());
    if (!value) {
      throw Error(ErrorKind::invalid_input,
                  fmt::format("{}{} cannot be {:.60}.", origin, name,
                              node->is_table() ? "a table" : spelled(*node)),
                  fmt::format("Give {}.", key.wanted));
    }
    entries.push_back({&key, *value, origin});
  }
  return entries;
}

std::string scene_text(const SeaScene& scene) {
  std::string text = fmt::format("version = {}\n", format_version);
  for (const SceneKey& key : scene_keys()) {
    const KeyValue value = key.get(scene);
    const bool no_file = key.type == KeyType::path && std::get<std::string>(value).empty();
    if (!no_file && (key.type != KeyType::time || !scene.buoy_file.empty())) {
      text += fmt::format("{} = {}\n", key.name, std::visit(ValueSpeller{key.unset_word}, value));
    }
  }
  return text;
}

}  // namespace spindrift
