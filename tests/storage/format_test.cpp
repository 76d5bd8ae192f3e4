// What goes into a capture comes out of it, and what comes out of a damaged one is never wrong.
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "formats/apd/data_encoder.hpp"
#include "formats/apd/layout.hpp"
#include "formats/apd/read/chunk_index.hpp"
#include "formats/apd/read/reader.hpp"
#include "formats/apd/record_buffer.hpp"
#include "local-capture/output/apd_output.hpp"
#include "tests/storage/made_up_board.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/folders.hpp"

namespace apdkit::test {
namespace {

constexpr std::string_view first_segment = "run.apd/00000001.seg";

// Makes run.apd, or the stream run.bin.
Transcript record(const TempFolder& folder, uint32_t seed, unsigned ticks, unsigned steps, bool stream = false,
                  unsigned change_percent = 10, recorder::OutputOptions options = {}) {
  options.name = folder / "run";
  options.store_images = false;
  options.sync_interval_ns = 3600 * second_ns;
  options.system_root = folder.path();
  const UniqueFd file(stream ? ::creat((folder / "run.bin").c_str(), 0600) : -1);
  const auto output = stream ? make_output(options, recorder::open_stream(file.get(), 7), 7, 64 * mib, {})
                             : recorder::open_output(options);
  MadeUpBoard board(*output, seed, change_percent);
  for (unsigned tick = 0; tick < ticks; ++tick) board.run_tick(steps);
  board.finish();
  return board.truth;
}

std::vector<apd::ChunkPlace> data_chunks(const std::string& path) {
  const apd::ChunkIndex index({path});
  return {index.lane(apd::Lane::data).begin(), index.lane(apd::Lane::data).end()};
}

uint64_t start_of(const apd::ChunkPlace& chunk) { return chunk.stored_offset - apd::header_bytes; }

// The first way in which `read` misleads about `truth`; empty if there is none.
std::string first_untruth(const Transcript& read, const Transcript& truth) {
  if (!read.in_order) return "records are out of order";
  for (const auto& [time_ns, sample] : read.samples) {
    const auto real = truth.samples.find(time_ns);
    if (real == truth.samples.end() || real->second.text != sample.text) return "invented " + sample.text;
    if (!sample.place.empty() && sample.place != real->second.place) return "misnamed " + sample.text;
    if (sample.thread != real->second.thread) return "wrong thread for " + sample.text;
  }
  for (const auto& [time_ns, sample] : truth.samples) {
    const auto covers = [at = time_ns](const Loss& loss) { return loss.begin_ns <= at && at <= loss.end_ns; };
    const bool outside = time_ns < read.ending.begin_ns || (!read.ending.complete && time_ns >= read.ending.end_ns);
    if (!read.samples.contains(time_ns) && !outside && std::ranges::none_of(read.losses, covers)) {
      return "silently lost " + sample.text;
    }
  }
  return {};
}

size_t unnamed_samples(const Transcript& read, const Transcript& truth) {
  return std::ranges::count_if(
      read.samples, [&](const auto& each) { return each.second.place != truth.samples.at(each.first).place; });
}

size_t samples_in(const Transcript& truth, const apd::ChunkPlace& chunk) {
  return std::distance(truth.samples.upper_bound(chunk.header.begin_ns),
                       truth.samples.upper_bound(chunk.header.end_ns));
}

std::string chunk_of(const apd::ChunkHeader& header, const apd::RecordBuffer& records) {
  return std::string(as_text(apd::pack_chunk(header, records.bytes())));
}

}  // namespace

TEST_CASE("every record comes back as it went in, with only the pointers of its stack") {
  const bool stream = GENERATE(false, true);
  const uint32_t seed = GENERATE(1, 2);
  const TempFolder folder;
  const Transcript truth = record(folder, seed, 9, seed == 1 ? 30 : 1200, stream);
  const std::string path = folder / (stream ? "run.bin" : "run.apd");
  REQUIRE(apd::is_apd(path));
  const Transcript read = read_capture(path);
  const auto [got, wanted] = std::ranges::mismatch(read.lines, truth.lines);
  if (got != read.lines.end() && wanted != truth.lines.end()) REQUIRE(*got == *wanted);
  CHECK(read.lines.size() == truth.lines.size());
  CHECK(read.description == truth.description);
  CHECK(read.counters == truth.counters);
  CHECK(read.ending == truth.ending);
  CHECK(read.losses.empty());
  INFO(read.notices);
  CHECK_FALSE(read.shortfall);

  apd::ChunkIndex index({stream ? path : folder / first_segment});
  for (const apd::ChunkPlace& chunk : index.lane(apd::Lane::data)) {
    CHECK(as_text(*index.read(chunk)).find(stack_secret.substr(0, 4)) == std::string::npos);
  }
}

// Run by name to make the kept capture again; that is only right before a release has shipped it.
TEST_CASE("keep a capture with every record", "[.keep]") {
  const TempFolder folder;
  const Transcript truth = record(folder, 8, 10, 25, true);
  const std::string kept = source_path("tests/storage/version_1/every_record");
  for (const auto& [suffix, text] :
       {std::pair(".apd", read_file(folder / "run.bin")), {".txt", join(truth.lines, "\n")}}) {
    REQUIRE(write_all(UniqueFd(::creat((kept + suffix).c_str(), 0644)).get(), as_bytes(text)));
  }
}

TEST_CASE("the kept capture of format version 1 reads as it did") {
  const std::string kept = source_path("tests/storage/version_1/every_record");
  const Transcript read = read_capture(kept + ".apd");
  CHECK(join(read.lines, "\n") == read_file(kept + ".txt"));
  CHECK(read.ending.complete);
  CHECK_FALSE(read.shortfall);
}

TEST_CASE("a capture cut or corrupted at any offset gives every intact chunk and no wrong sample") {
  const TempFolder folder;
  const Transcript truth = record(folder, 3, 16, 4, false, 20);
  const std::string whole = read_file(folder / first_segment);
  const std::vector<apd::ChunkPlace> chunks = data_chunks(folder / first_segment);
  REQUIRE(chunks.size() >= 5);
  const UniqueFd segment(::open((folder / first_segment).c_str(), O_WRONLY));
  const auto check = [&](const std::string& bytes, size_t bad_begin, size_t bad_end) {
    if (::pwrite(segment.get(), bytes.data(), bytes.size(), 0) < 0 || ::ftruncate(segment.get(), bytes.size()) != 0)
      FAIL();
    Transcript read = read_capture(folder / "run.apd");
    size_t intact_samples = 0;
    for (const apd::ChunkPlace& chunk : chunks) {
      const bool hit = start_of(chunk) < bad_end && bad_begin < start_of(chunk) + chunk.bytes;
      intact_samples += hit ? 0 : samples_in(truth, chunk);
    }
    const std::string untruth = first_untruth(read, truth);
    const bool told = read.shortfall || !read.ending.complete;
    if (!untruth.empty() || read.samples.size() != intact_samples || !told) {
      FAIL(cat("bytes ", bad_begin, " to ", bad_end, ": ", untruth, "; ", read.samples.size(), " of ", intact_samples,
               " samples; told: ", told));
    }
    return read;
  };
  for (size_t offset = apd::header_bytes; offset < whole.size(); ++offset)
    check(whole.substr(0, offset), offset, SIZE_MAX);
  for (size_t offset = 0; offset < whole.size(); ++offset) {
    std::string flipped = whole;
    flipped[offset] ^= static_cast<char>(1 << offset % 8);
    const Transcript read = check(flipped, offset, offset + 1);
    if (read.description != truth.description || read.counters != truth.counters || unnamed_samples(read, truth) != 0) {
      FAIL(cat("one flipped bit at ", offset, " costs names"));
    }
  }
  for (size_t offset = 0; offset + 512 < whole.size(); offset += 61) {
    const std::string zeroed = std::string(whole).replace(offset, 512, 512, '\0');
    const size_t first = std::ranges::mismatch(zeroed, whole).in1 - zeroed.begin();
    check(zeroed, first, whole.find_last_not_of('\0', offset + 511) + 1);
  }
  CHECK(truth.samples.size() > 30);
}

TEST_CASE("a lost chunk costs its own samples and no name after it") {
  const uint32_t seed = GENERATE(range(10, 16));
  const TempFolder folder;
  const Transcript truth = record(folder, seed, 40, 12, false, seed == 10 ? 0 : 15);
  const std::string whole = read_file(folder / first_segment);
  const std::vector<apd::ChunkPlace> chunks = data_chunks(folder / first_segment);
  for (const apd::ChunkPlace& chunk : chunks) {
    INFO("seed " << seed << ", chunk " << chunk.header.sequence);
    folder.write(first_segment, std::string(whole).erase(start_of(chunk), chunk.bytes));
    const Transcript read = read_capture(folder / "run.apd");
    CHECK_THAT(first_untruth(read, truth), Catch::Matchers::Equals(""));
    CHECK(read.samples.size() == truth.samples.size() - samples_in(truth, chunk));
    CHECK(unnamed_samples(read, truth) == 0);
    if (seed == 10 && chunk.header.sequence > 0) CHECK(read.mappings_lost == 0);
  }
}

TEST_CASE("a segment can be read without the others and without the XML") {
  const TempFolder folder;
  const Transcript truth = record(folder, 4, 30, 150, false, 2, {.keep_last_bytes = 256 * kib});
  const std::string middle = read_file(folder / "run.apd/00000003.seg");
  REQUIRE(path_exists(folder / "run.apd/00000004.seg"));
  ::unlink((folder / "run.apd/00000003.seg").c_str());
  const Transcript without = read_capture(folder / "run.apd");
  CHECK_THAT(first_untruth(without, truth), Catch::Matchers::Equals(""));
  CHECK(unnamed_samples(without, truth) == 0);
  CHECK(without.losses.size() == 1);

  folder.write("alone.apd/00000003.SEG", middle);
  const Transcript alone = read_capture(folder / "alone.apd");
  CHECK_THAT(first_untruth(alone, truth), Catch::Matchers::Equals(""));
  CHECK(unnamed_samples(alone, truth) == 0);
  CHECK(alone.samples.size() + without.samples.size() == truth.samples.size());
  CHECK(alone.counters == truth.counters);
  CHECK_THAT(alone.notices, ContainsSubstring("captured.xml is missing"));
}

TEST_CASE("a stream survives console noise, a terminal's line ends and dropped bytes") {
  const TempFolder folder;
  const Transcript truth = record(folder, 5, 20, 20, true);
  const std::string whole = read_file(folder / "run.bin");
  CHECK(whole.find_first_of("\n\r\t\x11\x13\x1b") == std::string::npos);

  std::string noisy = "U-Boot 2023.01\r\n" + std::string(200'000, '.');
  for (const std::string_view piece : split(std::string_view(whole).substr(1), apd::mark_prefix[0])) {
    noisy += cat("\211AP[  12.3] eth0: link up\r\n", apd::mark_prefix[0], piece);
  }
  const Transcript read = read_capture(folder.write("noisy.log", noisy + "\r\n# "));
  CHECK(read.lines == truth.lines);
  CHECK(read.ending == truth.ending);
  INFO(read.notices);
  CHECK_FALSE(read.shortfall);

  const apd::ChunkPlace hit = data_chunks(folder / "run.bin")[2];
  const Transcript dropped =
      read_capture(folder.write("short.log", std::string(whole).erase(hit.stored_offset + 9, 200)));
  CHECK_THAT(first_untruth(dropped, truth), Catch::Matchers::Equals(""));
  CHECK(dropped.samples.size() == truth.samples.size() - samples_in(truth, hit));
}

TEST_CASE("litter, other captures and things that are no files are left aside") {
  const TempFolder folder;
  const TempFolder other;
  const Transcript truth = record(folder, 6, 8, 50);
  record(other, 7, 4, 2);
  folder.write("run.apd/._00000001.seg", "Mac OS X");
  folder.write("run.apd/System Volume Information/IndexerVolumeGuid", "{}");
  CHECK_FALSE(read_capture(folder / "run.apd").shortfall);

  folder.write("run.apd/00000002.seg", read_file(other / first_segment));
  ::mkfifo((folder / "run.apd/00000003.seg").c_str(), 0600);
  const Transcript read = read_capture(folder / "run.apd");
  CHECK(read.lines == truth.lines);
  CHECK_THAT(read.notices, ContainsSubstring("2 captures"));
  CHECK_THAT(read.notices, ContainsSubstring("00000003.seg"));
}

TEST_CASE("what a later release adds is skipped and counted, and a later format is refused") {
  const TempFolder folder;
  apd::RecordBuffer records;
  records.close(put_uleb(records.open(apd::Kind{200}, 10), 12345));
  records.put(Annotation{.kind = AnnotationKind{99}});
  records.close(put_uleb(put_uleb(put_sleb(put_sleb(records.open(apd::Kind::cpu_state, 40), 5), 1), 0), 777));
  const Transcript read = read_capture(folder.write("newer", chunk_of({}, records)));
  CHECK(read.lost(LossKind::skipped) == 2);
  CHECK(read.lines == std::vector<std::string>{"cpu 5 1 0"});

  CHECK_THROWS_WITH(read_capture(folder.write("v2", chunk_of({.version = 2}, records))),
                    ContainsSubstring("format version 2"));
  folder.write("v3.apd/CAPTURED.XML", R"(<captured format="apd" version="3"/>)");
  CHECK(apd::is_apd(folder / "v3.apd"));
  CHECK_THROWS_WITH(read_capture(folder / "v3.apd"), ContainsSubstring("format version 3"));
  folder.write("arm.apc/captured.xml", R"(<captured version="1" protocol="780"/>)");
  CHECK_FALSE(apd::is_apd(folder / "arm.apc"));
  CHECK_FALSE(apd::is_apd(folder.write("text", "\211APD and no more")));
}

TEST_CASE("a chunk that decodes to many times its size is read whole") {
  const TempFolder folder;
  apd::DataEncoder encoder;
  Transcript truth;
  std::vector<uint64_t> chain(apd::max_chain_frames, 0xc0001000);
  for (TimeNs time_ns = 1; time_ns <= 700; ++time_ns) {
    chain[0] += 4;
    const Sample sample{.time_ns = time_ns, .task = {1, 1}, .ip = chain[0], .kernel_chain = chain};
    encoder.add(sample, nullptr);
    truth.add(sample);
  }
  const apd::Bytes chunk = apd::pack_chunk({.end_ns = 700}, encoder.payload());
  const Transcript read = read_capture(folder.write("deep", std::string(as_text(chunk))));
  CHECK(read.samples.size() == 700);
  CHECK(first_untruth(read, truth).empty());
}

TEST_CASE("a capture cannot name a file outside its folder") {
  const TempFolder folder;
  folder.write("private", "key");
  apd::RecordBuffer records;
  records.put(apd::FileIdentity{1, {"/bin/x"}, 9});
  records.put(apd::StoredFile{9, "../private", 3, apd::crc32_of(as_bytes("key"))});
  folder.write("x.apd/1.seg", chunk_of({.lane = apd::Lane::catalogue}, records));
  const Transcript read = read_capture(folder / "x.apd");
  REQUIRE(read.images.size() == 1);
  CHECK_FALSE(read.images[0].load);
  CHECK(apd::image_name(7, "/a/../CON:x\\y.") == "images/0007_con_x_y_");
}

}  // namespace apdkit::test
