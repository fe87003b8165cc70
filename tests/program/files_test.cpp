#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <fstream>
#include <random>

#include "spindrift/error.hpp"
#include "spindrift/io/npy.hpp"
#include "spindrift/io/picture.hpp"
#include "tests/program/harness.hpp"

namespace spindrift::test {
namespace {

namespace fs = std::filesystem;

/// Builds a file by the format's description, with none of the writer's code.
std::string npy_bytes(const std::string& dictionary, const std::string& data, int version = 1) {
  std::string bytes = std::string("\x93NUMPY") + static_cast<char>(version) + '\0';
  for (int i = 0; i < (version == 1 ? 2 : 4); ++i) {
    bytes += static_cast<char>(dictionary.size() >> (8 * i));
  }
  return bytes + dictionary + data;
}

std::string dictionary(const std::string& type, const std::string& shape, bool fortran = false) {
  return fmt::format("{{'descr': '{}', 'fortran_order': {}, 'shape': ({}), }}\n", type,
                     fortran ? "True" : "False", shape);
}

template <class Stored>
std::string encode(int value) {
  const auto stored = static_cast<Stored>(value);
  return {reinterpret_cast<const char*>(&stored), sizeof stored};
}

struct StoredType {
  std::string code;
  std::string (*encode)(int);
  int lowest;
  int highest;
};

/// The place in C order of the n-th element of a Fortran-ordered file.
std::size_t c_place(std::size_t n, const io::Shape& shape) {
  std::size_t place = 0;
  for (const std::size_t length : shape) {
    place = (place * length) + (n % length);
    n /= length;
  }
  return place;
}

class Files : public InFolder {
 protected:
  [[nodiscard]] fs::path save(const std::string& bytes) const {
    std::ofstream(file("a.npy"), std::ios::binary) << bytes;
    return file("a.npy");
  }

  static void expect_refusal(const std::function<void()>& call, const std::string& name,
                             const std::string& cause) {
    try {
      call();
      ADD_FAILURE() << "accepted; expected: " << cause;
    } catch (const Error& error) {
      EXPECT_EQ(error.kind(), ErrorKind::invalid_input);
      EXPECT_TRUE(contains(error.cause(), name));
      EXPECT_TRUE(contains(error.cause(), cause));
    }
  }

  void expect_refused(const std::string& bytes, const std::string& cause) const {
    expect_refusal([&] { io::NpyReader reader(save(bytes)); }, "a.npy", cause);
  }

  void check_random_array(const StoredType& type, bool big_endian, bool fortran) {
    io::Shape shape(random_() % 4);
    std::size_t count = 1;
    for (std::size_t& length : shape) {
      length = 1 + (random_() % 30);
      count *= length;
    }
    std::string data;
    const auto next_part = [&] {
      const int value = std::uniform_int_distribution(type.lowest, type.highest)(random_);
      const std::string bytes = type.encode(value);
      data += big_endian ? std::string(bytes.rbegin(), bytes.rend()) : bytes;
      return static_cast<double>(value);
    };
    std::vector<std::complex<double>> expected(count);
    for (std::size_t n = 0; n < count; ++n) {
      expected[fortran ? c_place(n, shape) : n] = {next_part(),
                                                   type.code[0] == 'c' ? next_part() : 0};
    }
    const std::string header = dictionary(
        (big_endian ? ">" : "<") + type.code,
        fmt::format("{}{}", fmt::join(shape, ", "), shape.size() == 1 ? "," : ""), fortran);
    io::NpyReader reader(save(npy_bytes(header, data, 1 + static_cast<int>(random_() % 3))));
    EXPECT_EQ(reader.header().shape, shape) << header;
    EXPECT_TRUE(reader.read<std::complex<double>>() == expected) << header;
    EXPECT_TRUE(std::ranges::equal(reader.read<std::complex<float>>(), expected, {},
                                   [](auto value) { return std::complex<double>(value); }))
        << header;
  }

  std::mt19937 random_{7};
};

TEST_F(Files, NpyReadsEveryTypeOrderAndEndianness) {
  const std::vector<StoredType> types{
      {"b1", encode<std::uint8_t>, 0, 1},          {"i1", encode<std::int8_t>, -128, 127},
      {"i2", encode<std::int16_t>, -32768, 32767}, {"i4", encode<std::int32_t>, -99999, 99999},
      {"i8", encode<std::int64_t>, -99999, 99999}, {"u1", encode<std::uint8_t>, 0, 255},
      {"u2", encode<std::uint16_t>, 0, 65535},     {"u4", encode<std::uint32_t>, 0, 99999},
      {"u8", encode<std::uint64_t>, 0, 99999},     {"f4", encode<float>, -99999, 99999},
      {"f8", encode<double>, -99999, 99999},       {"f16", encode<long double>, -99999, 99999},
      {"c8", encode<float>, -99999, 99999},        {"c16", encode<double>, -99999, 99999},
      {"c32", encode<long double>, -99999, 99999}};
  for (const StoredType& type : types) {
    for (int trial = 0; trial < 16; ++trial) {
      check_random_array(type, trial % 2 == 1, trial % 4 >= 2);
    }
  }
}

TEST_F(Files, NpyCropsOrPadsRowsInEitherOrder) {
  const io::Shape shape{3, 1400, 35};  // More rows and columns than one tile of the reader has.
  const std::size_t rows = shape[0] * shape[1];
  for (const bool fortran : {false, true}) {
    std::string data;
    for (std::size_t n = 0; n < rows * shape[2]; ++n) {
      data += encode<std::int32_t>(static_cast<int>(fortran ? c_place(n, shape) : n));
    }
    io::NpyReader reader(save(npy_bytes(dictionary("<i4", "3, 1400, 35", fortran), data)));
    for (const std::size_t length : {2, 35, 40}) {
      std::vector<float> expected(rows * length);
      for (std::size_t i = 0; i < expected.size(); ++i) {
        const std::size_t place = (i / length * shape[2]) + (i % length);
        expected[i] = i % length < shape[2] ? static_cast<float>(place) : 0;
      }
      std::vector<float> read(expected.size(), NAN);
      reader.read(std::span(read), length);
      EXPECT_TRUE(read == expected) << length << (fortran ? " from Fortran order" : "");
      expect_refusal([&] { reader.read(std::span(read), length + 1); }, "a.npy", "4200 rows");
    }
  }
}

TEST_F(Files, NpyReadsHalfPrecision) {
  std::string data;
  for (const int bits : {0x3c00, 0xc100, 0x7bff, 0x0001, 0x0400, 0xfc00, 0x7e00}) {
    data += encode<std::uint16_t>(bits);
  }
  std::vector<float> read =
      io::NpyReader(save(npy_bytes(dictionary("<f2", "7,"), data))).read<float>();
  EXPECT_TRUE(std::isnan(read.back()));
  read.pop_back();
  EXPECT_EQ(read, (std::vector<float>{1, -2.5, 65504, 0x1p-24, 0x1p-14, -INFINITY}));
}

TEST_F(Files, NpyReadsEmptyArraysAndOtherWritersHeaders) {
  EXPECT_TRUE(io::NpyReader(save(npy_bytes(dictionary("<f4", "5, 0"), ""))).read<float>().empty());
  const std::string header = R"({"shape":(2L,1L),"fortran_order":False,"descr":"|u1"})";
  EXPECT_EQ(io::NpyReader(save(npy_bytes(header, "AB"))).read<double>(),
            (std::vector<double>{65, 66}));
}

TEST_F(Files, NpyIsWrittenAsNumpyWritesIt) {
  const std::vector<float> values{1, 2, 3};
  io::write_npy(file("a.npy"), {3}, std::span(values));
  std::string header = "{'descr': '<f4', 'fortran_order': False, 'shape': (3,), }";
  header.resize(117, ' ');
  EXPECT_EQ(read_text(file("a.npy")),
            npy_bytes(header + "\n", encode<float>(1) + encode<float>(2) + encode<float>(3)));
}

TEST_F(Files, NpyRefusalsNameTheFileAndTheCause) {
  expect_refused("not an array at all", "not an .npy file");
  expect_refused(npy_bytes(dictionary("<f4", "1,"), "abcd", 4), "format 4");
  expect_refused(npy_bytes(dictionary("<f4", "30000, 30000"), "abcd"), "holds 1 of its 900000000");
  expect_refused(npy_bytes(dictionary("<f4", "4294967296, 4294967296"), ""), "past the limit");
  expect_refused(npy_bytes(dictionary("<f4", "-1,"), "abcd"), "damaged");
  expect_refused(npy_bytes("{'descr': '<f4', 'shape': (1,)}", "abcd"), "damaged");
  expect_refused(npy_bytes(dictionary("|O", "1,"), "abcdefgh"), "no number");
  expect_refused(npy_bytes("{'descr': [('a', '<f4')]}", ""), "records");
  expect_refused(npy_bytes(std::string(70'000, ' '), "", 2), "the limit is");
  expect_refusal([&] { io::NpyReader reader(file("gone.npy")); }, "gone.npy", "cannot be read");
  expect_refusal([&] { io::NpyReader reader(folder()); }, folder(), "cannot be read");
  io::NpyReader complex(save(npy_bytes(dictionary("<c8", "1,"), "abcdefgh")));
  expect_refusal([&] { static_cast<void>(complex.read<float>()); }, "a.npy", "complex");
}

TEST_F(Files, NpyCutAnywhereIsRefused) {
  const std::string whole = npy_bytes(dictionary("<i2", "2, 3"), "aabbccddeeff");
  for (std::size_t length = 0; length < whole.size(); ++length) {
    expect_refused(whole.substr(0, length),
                   length < whole.size() - 12 ? "ends before" : "cut short");
  }
}

TEST_F(Files, NpyWithDamagedBytesIsReadWithinTheFileOrRefused) {
  const std::string whole = npy_bytes(dictionary(">i2", "2, 3", true), "aabbccddeeff");
  for (int trial = 0; trial < 2000; ++trial) {
    std::string damaged = whole;
    damaged[random_() % whole.size()] = static_cast<char>(random_());
    damaged[random_() % whole.size()] = whole[random_() % whole.size()];
    try {
      EXPECT_LE(io::NpyReader(save(damaged)).read<double>().size(), whole.size());
    } catch (const Error& error) {
      EXPECT_EQ(error.kind(), ErrorKind::invalid_input);
    }
  }
}

TEST_F(Files, AFailedWriteLeavesTheOldFileAndNothingElse) {
  io::write_text(file("a.npy"), "old");
  const std::vector<float> too_few(5);
  EXPECT_THROW(io::write_npy(file("a.npy"), {2, 3}, std::span(too_few)), Error);
  EXPECT_EQ(read_text(file("a.npy")), "old");
  EXPECT_EQ(std::distance(fs::directory_iterator(folder()), {}), 1);
}

TEST_F(Files, AFileAppearsOnlyAtCommitAndALinkStaysALink) {
  io::write_text(file("real"), "old");
  fs::create_symlink("real", file("link"));
  io::AtomicFile atomic(file("link"));
  atomic.write(std::as_bytes(std::span(std::string_view("new"))));
  EXPECT_EQ(read_text(file("real")), "old");
  atomic.commit();
  EXPECT_EQ(read_text(file("real")), "new");
  EXPECT_TRUE(fs::is_symlink(file("link")));
}

TEST_F(Files, ALinkToAFileThatIsNotThereYetStaysALink) {
  fs::create_directory(file("store"));
  fs::create_symlink("real", file("store/link"));
  fs::create_symlink("store/link", file("link"));
  io::write_text(file("link"), "new");
  EXPECT_EQ(read_text(file("store/real")), "new");
  EXPECT_TRUE(fs::is_symlink(file("link")) && fs::is_symlink(file("store/link")));

  fs::create_symlink("gone/../loop", file("loop"));
  expect_refusal([&] { io::write_text(file("loop"), ""); }, "loop", "cannot be created");
}

TEST_F(Files, AReplacedFileKeepsItsPermissionsAndAReadOnlyOneIsKept) {
  const fs::perms secret = fs::perms::owner_read | fs::perms::owner_write;
  io::write_text(file("mine"), "first");
  fs::permissions(file("mine"), secret);
  io::write_text(file("mine"), "second");
  EXPECT_EQ(fs::status(file("mine")).permissions(), secret);

  fs::permissions(file("mine"), fs::perms::owner_read);
  expect_refusal([&] { io::write_text(file("mine"), "third"); }, "mine", "read-only");
  EXPECT_EQ(read_text(file("mine")), "second");
  EXPECT_EQ(std::distance(fs::directory_iterator(folder()), {}), 1);
}

TEST_F(Files, PicturesAreWrittenInTheFormatOfTheirName) {
  const io::Picture picture{2, 1, {255, 0, 0, 255, 0, 0, 255, 255}};
  expect_refusal([&] { io::write_picture(file("a.what"), picture); }, "a.what", "picture format");
#ifdef SPINDRIFT_IMAGE_FILES
  io::write_picture(file("a.png"), picture);
  io::write_picture(file("a.jpg"), picture);
  EXPECT_TRUE(read_text(file("a.png")).starts_with("\x89PNG"));
  EXPECT_TRUE(read_text(file("a.jpg")).starts_with("\xff\xd8"));
#else
  expect_refusal([&] { io::require_picture_writable(file("a.png")); }, "a.png", "this build");
#endif
}

}  // namespace
}  // namespace spindrift::test
