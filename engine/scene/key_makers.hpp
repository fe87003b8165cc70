#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <string>
#include <type_traits>

#include "engine/scene/spelling.hpp"
#include "spindrift/error.hpp"
#include "spindrift/scene.hpp"

// A row of the table of keys, from a pointer to the member that it sets.

namespace spindrift::keys {

struct Words {
  std::string_view name;
  std::string placeholder;
  std::string_view help;
  std::string_view unset_word{};
};

inline std::string from(Range range, std::string_view unit = {}) {
  return fmt::format("from {} to {}{}{}", range.low, range.high, unit.empty() ? "" : " ", unit);
}

/// The struct of a scene that has members of `Part`.
template <class Part, class Scene>
auto& part_of(Scene& scene) {
  if constexpr (std::is_same_v<Part, SeaSettings>) {
    return scene.settings;
  } else if constexpr (std::is_same_v<Part, Look>) {
    return scene.look;
  } else {
    return scene;
  }
}

template <class T>
struct Plain {
  using Type = T;
};
template <class T>
struct Plain<std::optional<T>> : Plain<T> {};

/// `give` turns the member into a `Value`, and `take` checks one and turns it back. Neither sees
/// the unset state of an optional member.
template <class Value, class Part, class Member, class Give, class Take>
SceneKey key(const Words& words, KeyType type, const std::string& wanted, Member Part::* member,
             const Give& give, const Take& take) {
  constexpr bool optional = !std::is_same_v<Member, typename Plain<Member>::Type>;
  const auto get = [=](const SeaScene& scene) -> KeyValue {
    const Member& value = part_of<Part>(scene).*member;
    if constexpr (optional) {
      return value ? KeyValue(Value(give(*value))) : KeyValue();
    } else {
      return Value(give(value));
    }
  };
  const auto set = [=, name = words.name](SeaScene& scene, const KeyValue& value) {
    if (const Value* given = std::get_if<Value>(&value)) {
      part_of<Part>(scene).*member = take(*given);
    } else if (optional && std::holds_alternative<std::monostate>(value)) {
      part_of<Part>(scene).*member = Member();
    } else {
      throw Error(ErrorKind::invalid_input, fmt::format("{} has a value of the wrong type.", name),
                  fmt::format("Give {}.", wanted));
    }
  };
  const bool looks = std::is_same_v<Part, Look> || std::is_same_v<Member, std::optional<Viewpoint>>;
  const KeyGroup other = looks ? KeyGroup::look : KeyGroup::source;
  return {.name = words.name,
          .group = std::is_same_v<Part, SeaSettings> ? KeyGroup::sea : other,
          .type = type,
          .placeholder = words.placeholder,
          .help = words.help,
          .wanted = optional ? fmt::format("{}, or \"{}\"", wanted, words.unset_word) : wanted,
          .unset_word = words.unset_word,
          .get = get,
          .set = set};
}

template <class Part, class Member>
SceneKey number(const Words& words, Member Part::* member, Range range,
                std::string_view unit = {}) {
  return key<double>(words, KeyType::number, "a number " + from(range, unit), member,
                     std::identity(), [=, name = words.name](double value) {
                       require_in_range(name, value, range, unit);
                       return value;
                     });
}

template <class Choice>
SceneKey choice(std::string_view name, std::string_view help, Choice SeaSettings::* member,
                std::span<const std::string_view> names) {
  return key<std::string>(
      {name, fmt::format("{}", fmt::join(names, "|")), help}, KeyType::word,
      fmt::format("one of: {}", fmt::join(names, ", ")), member,
      [=](Choice value) { return names[static_cast<std::size_t>(value)]; },
      [=](const std::string& word) {
        return static_cast<Choice>(require_choice(name, word, names));
      });
}

}  // namespace spindrift::keys
