// What is stored to name the samples: binaries, kernel symbols and JIT maps, from a made-up /proc.
#include <elf.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>

#include "base/files.hpp"
#include "base/text.hpp"
#include "formats/perf/proc_text.hpp"
#include "local-capture/output/capture_output.hpp"
#include "tests/storage/transcript.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/folders.hpp"

namespace apdkit::test {
namespace {

constexpr Pid process = 1 << 23;

template <class Value>
std::string_view raw(const Value& value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

std::string note_with_id(char id_byte) {
  return cat(raw(Elf32_Nhdr{4, 8, NT_GNU_BUILD_ID}), std::string_view("GNU\0", 4), std::string(8, id_byte));
}

// The build id is eight times `id_byte`; there is none for 0.
std::string elf_file(char id_byte, size_t bytes = 5000) {
  const Elf32_Ehdr file{.e_ident = {0x7f, 'E', 'L', 'F', ELFCLASS32},
                        .e_phoff = sizeof(Elf32_Ehdr),
                        .e_phentsize = sizeof(Elf32_Phdr),
                        .e_phnum = id_byte != 0};
  const Elf32_Phdr notes{.p_type = PT_NOTE, .p_offset = sizeof file + sizeof(Elf32_Phdr), .p_filesz = 24};
  std::string content = cat(raw(file), raw(notes), note_with_id(id_byte));
  content.resize(bytes, 'x');
  return content;
}

class Recording {
 public:
  void begin(recorder::OutputOptions options = {}) {
    options.name = folder / "run";
    options.system_root = folder.path();
    output = open_output(options);
    output->begin({}, {{.id = 0, .name = "timer"}}, {});
  }

  FileKey file(std::string_view name, const std::string& content) const {
    const std::string path = folder.write(name, content);
    struct stat status{};
    ::stat(path.c_str(), &status);
    ::usleep(20'000);  // a tick moves the capture's clock at once, which must not date the mapping before the file
    return {path, "", status.st_dev, status.st_ino};
  }

  uint64_t map(const FileKey& key, Pid pid = process) {
    output->add(Mapping{now_ns, pid, next_start_ += 0x100000, 0x1000, 0, key});
    return next_start_;
  }
  void sample(std::vector<uint64_t> chain, Pid pid = process) {
    output->add(Sample{.time_ns = now_ns, .task = {pid, pid}, .ip = chain[0], .user_chain = chain});
  }
  void sample_kernel(std::vector<uint64_t> chain) {
    output->add(Sample{.time_ns = now_ns, .task = {0, 0}, .in_kernel = true, .ip = chain[0], .kernel_chain = chain});
  }

  // Lets the capture's time pass until the collector has done something.
  void tick_until(const std::function<bool()>& done) {
    for (int tick = 0; tick < 6000 && !done(); ++tick) {
      output->tick(now_ns += millisecond_ns);
      ::usleep(10'000);
    }
    REQUIRE(done());
  }

  Transcript finish() {
    output->finish({.end_ns = now_ns, .complete = true});
    return read_capture(folder / "run.apd");
  }

  TempFolder folder;
  std::unique_ptr<recorder::CaptureOutput> output;
  TimeNs now_ns = 0;

 private:
  uint64_t next_start_ = 0;
};

// The stored copy of the file of the capture's nth mapping, or why there is none.
std::string copy_of(const Transcript& read, size_t mapping) {
  const auto image = std::ranges::find(read.images, read.mapped_files.at(mapping), &StoredImage::file);
  if (image == read.images.end()) return "never looked at";
  return image->load ? std::string(as_text(image->load()->bytes)) : image->why_missing;
}

}  // namespace

TEST_CASE("the binaries of leaves and callers are stored once, with their build ids, and no others") {
  Recording run;
  const FileKey files[] = {run.file("leaf", elf_file(0x11)),      run.file("caller", elf_file(0x22, 300'000)),
                           run.file("same/leaf", elf_file(0x11)), run.file("unused", elf_file(0x33)),
                           run.file("no_id", elf_file(0)),        run.file("data", "a program's data, mapped as code")};
  run.begin();
  std::vector<uint64_t> starts;
  for (const FileKey& file : files) starts.push_back(run.map(file));
  run.sample({starts[0], starts[1], starts[2], starts[4], starts[5], 0x5ec2e7, starts[3]});
  const Transcript read = run.finish();
  CHECK(read.mapped_files[1].build_id == "2222222222222222");
  CHECK(copy_of(read, 0) == elf_file(0x11));
  CHECK(copy_of(read, 1) == elf_file(0x22, 300'000));
  CHECK(copy_of(read, 2) == elf_file(0x11));
  CHECK(copy_of(read, 3) == "never looked at");
  CHECK(copy_of(read, 4) == elf_file(0));
  REQUIRE(list_folder(run.folder / "run.apd/images").size() == 3);

  run.folder.write("run.apd/images/0100_leaf", elf_file(0x11).replace(4000, 1, "y"));
  const Transcript damaged = read_capture(run.folder / "run.apd");
  CHECK(copy_of(damaged, 0) == "its copy in the capture is damaged");
  CHECK(damaged.shortfall);
}

TEST_CASE("a file that is not the mapped one is never stored") {
  Recording run;
  FileKey other_inode = run.file("replaced", elf_file(0x11));
  ++other_inode.inode;
  ::mkfifo((run.folder / "pipe").c_str(), 0600);
  const FileKey overwritten = run.file("overwritten", elf_file(0x44));
  run.begin();
  run.output->tick(run.now_ns);
  const std::vector starts{run.map(other_inode), run.map({run.folder / "pipe"}), run.map(overwritten)};
  ::usleep(50'000);
  run.folder.write("overwritten", elf_file(0x55));
  run.sample(starts);
  const Transcript read = run.finish();
  for (size_t each = 0; each < starts.size(); ++each) CHECK_THAT(copy_of(read, each), ContainsSubstring("replaced"));
  CHECK(read.mapped_files[2].build_id.empty());
}

TEST_CASE("a program that is rebuilt in place is stored as each version that ran") {
  const bool with_id = GENERATE(false, true);
  const std::string versions[] = {elf_file(with_id ? 0x11 : 0, 5000), elf_file(with_id ? 0x22 : 0, 6000)};
  Recording run;
  run.begin();
  for (size_t each = 0; each < 2; ++each) {
    const FileKey key = run.file("a.out", versions[each]);
    run.output->tick(run.now_ns += 60 * second_ns);
    run.now_ns += 60 * second_ns;  // well after the file was written, however slowly this test runs
    run.sample({run.map(key)});
    const std::string copy = run.folder / cat("run.apd/images/010", each, "_a.out");
    run.tick_until([&] { return try_read_file(copy) == versions[each]; });
  }
  const Transcript read = run.finish();
  CHECK(copy_of(read, 0) == versions[0]);
  CHECK(copy_of(read, 1) == versions[1]);
}

TEST_CASE("binaries keep to their budget, and what is left out is told") {
  Recording run;
  const FileKey small = run.file("small", elf_file(0x11));
  const FileKey large = run.file("large", elf_file(0x22, 100'000));
  const FileKey stripped = run.file("stripped", elf_file(0x33));
  const bool store_images = GENERATE(true, false);
  run.begin({.store_images = store_images,
             .image_budget_bytes = 50'000,
             .extra_images = {run.folder.write("with_symbols", elf_file(0x33, 9000))}});
  run.sample({run.map(large), run.map(small), run.map(stripped)});
  const Transcript read = run.finish();
  CHECK(read.mapped_files[0].build_id == "2222222222222222");
  if (store_images) {
    CHECK_THAT(copy_of(read, 0), ContainsSubstring("budget"));
    CHECK(copy_of(read, 1) == elf_file(0x11));
    CHECK(copy_of(read, 2) == elf_file(0x33, 9000));
    CHECK_THAT(run.output->take_notices().back().text, ContainsSubstring("large is not stored"));
  } else {
    CHECK_THAT(copy_of(read, 1), ContainsSubstring("--images none"));
    CHECK_FALSE(path_exists(run.folder / "run.apd/images"));
  }
}

TEST_CASE("a flight recorder drops the binaries of dropped samples to store new ones") {
  Recording run;
  std::vector<FileKey> files;
  // This test's clock outruns the date, so only the process's own links can vouch for the files.
  const std::string links = run.folder / cat("proc/", process, "/map_files/");
  make_folders(links);
  for (char id = 1; id <= 6; ++id) {
    files.push_back(run.file(cat("lib", int{id}), elf_file(id)));
    REQUIRE(::symlink(files.back().path.c_str(), cat(links, int{id}).c_str()) == 0);
  }
  run.begin({.image_budget_bytes = 16'000, .keep_last_ns = second_ns});
  const uint64_t steady = run.map(files[0]);
  for (size_t each = 1; each < files.size(); ++each) {
    for (int second = 0; second < 6; ++second) {
      run.sample({steady});
      run.output->tick(run.now_ns += second_ns);
    }
    run.sample({run.map(files[each]), steady});
    const std::string copy = run.folder / cat("run.apd/images/010", each, "_lib", each + 1);
    run.tick_until([&] { return try_read_file(copy) == elf_file(each + 1); });
    ::usleep(20'000);
  }
  const Transcript read = run.finish();
  CHECK(list_folder(run.folder / "run.apd/images").size() <= 3);
  CHECK(copy_of(read, 0) == elf_file(1));
  CHECK(copy_of(read, read.mapped_files.size() - 1) == elf_file(6));
  CHECK_FALSE(read.shortfall);
}

TEST_CASE("the vDSO is stored") {
  const std::vector<Mapping> own = perf::parse_maps(read_file("/proc/self/maps"), process, 0);
  const auto vdso = std::ranges::find_if(own, [](const Mapping& each) { return each.file.path == "[vdso]"; });
  REQUIRE(vdso != own.end());
  Recording run;
  run.begin();
  run.output->add(*vdso);
  run.sample({vdso->start + 8});
  CHECK(copy_of(run.finish(), 0) == std::string_view(reinterpret_cast<const char*>(vdso->start), vdso->length));
}

TEST_CASE("the 32-bit vDSO of a process that has exited is taken from another") {
  Recording run;
  run.folder.write("proc/5/maps", "00001000-00002000 r-xp 00000000 00:00 0 [vdso]\n");
  run.folder.write("proc/5/mem", std::string(0x1000, '\0') + elf_file(0x11, 0x1000));
  run.begin();
  run.sample({run.map({"[vdso]"})});
  CHECK(copy_of(run.finish(), 0) == elf_file(0x11, 0x1000));
}

TEST_CASE("a system call's caller is not named after the padding before it") {
  Recording run;
  run.folder.write("proc/kallsyms",
                   "c0100000 T sys_read\nc01000ac T __entry_text_start\nc01000c0 t ret_fast_syscall\n"
                   "c0100100 B _end\n");
  run.begin();
  run.sample_kernel({0xc0100004, 0xc01000c0});
  CHECK(run.finish().kernel.back() == "ret_fast_syscall 0xc01000ac 0x14 ");
}

TEST_CASE("only the kernel symbols that samples need are stored, with their sizes") {
  Recording run;
  run.folder.write("proc/kallsyms",
                   "00000000 A per_cpu_start\nc0100000 T _stext\nc0100000 t do_irq\nc0100040 t $a\nc0100080 T unused\n"
                   "c0100100 T panic\nc0100180 T after_panic\nc0100200 R table\nc0100300 T last\nc0100400 B _end\n"
                   "bf000100 t fat_write\t[fat]\nbf000000 t fat_read\t[fat]\nbf000180 d fat_data\t[fat]\n");
  run.folder.write("proc/modules", "fat 4096 1 vfat, Live 0xbf000000\n");
  run.folder.write("sys/kernel/notes", note_with_id(0x11));
  run.folder.write("sys/module/fat/notes/.note.gnu.build-id", note_with_id(0x22));
  const bool store_images = GENERATE(true, false);
  run.begin({.store_images = store_images});
  run.sample_kernel({0xc0100044, 0xc0100180, 0xc0100210, 0xbf000104});
  run.sample_kernel({0xc0100048});
  Transcript read = run.finish();
  std::ranges::sort(read.kernel);
  std::vector<std::string> wanted{"do_irq 0xc0100000 0x80 ", "fat_write 0xbf000100 0x80 fat",
                                  "image  1111111111111111 0xc0100000 _stext", "image fat 2222222222222222 0xbf000000 ",
                                  "panic 0xc0100100 0x80 "};
  if (!store_images) wanted = {wanted[2], wanted[3]};
  CHECK(read.kernel == wanted);
}

TEST_CASE("a kernel that hides its addresses is left alone") {
  Recording run;
  run.folder.write("proc/kallsyms", "00000000 T _stext\n00000000 T panic\n");
  run.begin();
  run.sample_kernel({0xc0100044});
  const Transcript read = run.finish();
  CHECK(read.kernel.empty());
  CHECK_THAT(read.notices, ContainsSubstring("hides its addresses"));
}

TEST_CASE("a JIT map is stored in whole lines, and only if it is its process's own") {
  Recording run;
  const auto make_process = [&](Pid pid, uid_t owner) {
    run.folder.write(cat("proc/", pid, "/status"), cat("Uid:\t0\t0\t0\t", owner, "\nNSpid:\t", pid, "\t7\n"));
    return run.folder.write(cat("proc/", pid, "/root/tmp/perf-7.map"), "1000 20 fib\n2000 20 unfini");
  };
  make_process(1, ::geteuid());
  make_process(2, ::geteuid() + 1);
  const std::string link = make_process(3, ::geteuid());
  ::unlink(link.c_str());
  REQUIRE(::symlink(run.folder.write("private", "secret\n").c_str(), link.c_str()) == 0);
  run.begin();
  for (const Pid pid : {1, 2, 3}) run.sample({run.map({"//anon"}, pid)}, pid);
  CHECK(run.finish().jit_maps == std::map<Pid, std::string>{{1, "1000 20 fib\n"}});
}

}  // namespace apdkit::test
