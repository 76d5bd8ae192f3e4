#include "formats/xml/session.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "formats/xml/attributes.hpp"
#include "formats/xml/document.hpp"

namespace apdkit::xml {
namespace {

struct NamedRate {
  std::string_view name;
  uint32_t hz;
};

constexpr std::array<NamedRate, 4> named_rates{
    {{"none", 0}, {"low", low_rate_hz}, {"normal", normal_rate_hz}, {"high", high_rate_hz}}};
constexpr std::array<std::string_view, 4> buffer_mode_names{"streaming", "small", "normal", "large"};

// Arm's gatord takes only names and whole seconds, so a finer value is written twice: roughly for it, exactly for us.
// The exact one holds only while the rough one still matches it; otherwise a person has edited the rough one.
const NamedRate& nearest_rate(uint32_t hz) { return named_rates[hz == 0 ? 0 : hz < 320 ? 1 : hz < 3200 ? 2 : 3]; }
TimeNs whole_seconds(TimeNs duration_ns) { return (duration_ns + second_ns - 1) / second_ns; }

uint32_t rate_of(const Document& document, pugi::xml_node root) {
  const std::optional<uint64_t> exact = document.number(root, "sample_rate_hz", max_rate_hz);
  const std::string name = text(root, "sample_rate");
  if (name.empty()) return exact.value_or(normal_rate_hz);
  const std::optional<uint32_t> rough = parse_sample_rate(name);
  if (!rough) throw document.bad_value(root, "sample_rate", sample_rate_forms);
  return exact && nearest_rate(*exact).hz == *rough ? *exact : *rough;
}

TimeNs duration_of(const Document& document, pugi::xml_node root) {
  const std::optional<TimeNs> exact = document.duration(root, "exact_duration");
  const std::optional<TimeNs> rough = document.duration(root, "duration");
  return exact && (!rough || whole_seconds(*exact) * second_ns == *rough) ? *exact : rough.value_or(0);
}

BufferMode buffer_mode_of(const Document& document, pugi::xml_node root) {
  const std::string name = text(root, "buffer_mode");
  const std::optional<BufferMode> mode = name.empty() ? BufferMode::streaming : parse_buffer_mode(name);
  if (!mode) throw document.bad_value(root, "buffer_mode", buffer_mode_forms);
  return *mode;
}

void read_own_attributes(const Document& document, pugi::xml_node root, Session& session) {
  session.system_wide = document.flag(root, "system_wide");
  session.store_images = document.flag(root, "store_images").value_or(true);
  session.image_budget_bytes = document.size(root, "image_budget");
  session.sync_interval_ns = document.duration(root, "sync_interval");
  if (const std::string most = text(root, "max_size"); !most.empty()) {
    session.max_size_bytes = parse_size_bound(most);
    if (!session.max_size_bytes) throw document.bad_value(root, "max_size", size_bound_forms);
  }
  if (const std::string keep = text(root, "keep_last"); !keep.empty() && !parse_keep_last(keep, session)) {
    throw document.bad_value(root, "keep_last", keep_last_forms);
  }
}

std::string exact_time(TimeNs ns) {
  if (ns % second_ns == 0) return cat(ns / second_ns, "s");
  return ns % millisecond_ns == 0 ? cat(ns / millisecond_ns, "ms") : cat(ns, "ns");
}

std::string exact_size(uint64_t bytes) { return bytes % mib == 0 ? cat(bytes / mib, "M") : cat(bytes, "B"); }

void set_own_attributes(pugi::xml_node root, const Session& session) {
  if (nearest_rate(session.sample_rate_hz).hz != session.sample_rate_hz) {
    set_number(root, "sample_rate_hz", session.sample_rate_hz);
  }
  if (session.duration_ns % second_ns != 0) set(root, "exact_duration", exact_time(session.duration_ns));
  if (session.system_wide) set_flag(root, "system_wide", *session.system_wide);
  if (!session.store_images) set_flag(root, "store_images", false);
  if (session.image_budget_bytes) set(root, "image_budget", exact_size(*session.image_budget_bytes));
  if (session.max_size_bytes) set(root, "max_size", exact_size(*session.max_size_bytes));
  if (session.keep_last_ns) {
    set(root, "keep_last", exact_time(*session.keep_last_ns));
  } else if (session.keep_last_bytes) {
    set(root, "keep_last", exact_size(*session.keep_last_bytes));
  }
  if (session.sync_interval_ns) set(root, "sync_interval", exact_time(*session.sync_interval_ns));
}

}  // namespace

Session parse_session(std::string_view bytes, const std::string& name) {
  const Document document(bytes, name);
  const pugi::xml_node root = document.root({"session"});
  document.refuse_misspelt(root, session_attributes);
  Session session;
  session.title = text(root, "title");
  session.output_name = text(root, "target_path");
  session.sample_rate_hz = rate_of(document, root);
  session.buffer_mode = buffer_mode_of(document, root);
  session.call_stacks = document.flag(root, "call_stack_unwinding").value_or(true);
  session.duration_ns = duration_of(document, root);
  session.command = text(root, "capture_command");
  session.working_folder = text(root, "capture_working_dir");
  session.user = text(root, "capture_user");
  session.stop_with_command = document.flag(root, "stop_gator");
  session.exclude_kernel = document.flag(root, "exclude_kernel_events").value_or(false);
  session.off_cpu = document.flag(root, "off_cpu_profiling").value_or(false);
  for (const pugi::xml_node image : root.children("image")) {
    if (std::string path = text(image, "path"); !path.empty()) session.images.push_back(std::move(path));
  }
  read_own_attributes(document, root, session);
  return session;
}

Session read_session(const std::string& path) { return parse_session(read_document(path), path); }

std::string session_text(const Session& session) {
  pugi::xml_document document;
  const pugi::xml_node root = document.append_child("session");
  set_number(root, "version", 1);
  set_unless_empty(root, "title", session.title);
  set_unless_empty(root, "target_path", session.output_name);
  set(root, "sample_rate", nearest_rate(session.sample_rate_hz).name);
  set(root, "buffer_mode", buffer_mode_names[static_cast<size_t>(session.buffer_mode)]);
  set_flag(root, "call_stack_unwinding", session.call_stacks);
  set_number(root, "duration", whole_seconds(session.duration_ns));
  set_unless_empty(root, "capture_command", session.command);
  set_unless_empty(root, "capture_working_dir", session.working_folder);
  set_unless_empty(root, "capture_user", session.user);
  if (session.stop_with_command) set_flag(root, "stop_gator", *session.stop_with_command);
  if (session.exclude_kernel) set_flag(root, "exclude_kernel_events", true);
  if (session.off_cpu) set_flag(root, "off_cpu_profiling", true);
  set_own_attributes(root, session);
  for (const std::string& path : session.images) set(document.document_element().append_child("image"), "path", path);
  return to_text(document);
}

std::optional<uint32_t> parse_sample_rate(std::string_view text) {
  std::string name = lower(trim(text));
  const auto* const named = std::ranges::find(named_rates, name, &NamedRate::name);
  if (named != named_rates.end()) return named->hz;
  if (name.ends_with("hz")) name.resize(name.size() - 2);
  const uint32_t factor = name.ends_with('k') ? 1000 : 1;
  if (factor != 1) name.pop_back();
  const std::optional<uint32_t> number = parse_integer<uint32_t>(name);
  return number && *number <= max_rate_hz / factor ? std::optional(*number * factor) : std::nullopt;
}

std::optional<BufferMode> parse_buffer_mode(std::string_view text) {
  const auto* const name = std::ranges::find(buffer_mode_names, lower(trim(text)));
  if (name == buffer_mode_names.end()) return std::nullopt;
  return static_cast<BufferMode>(name - buffer_mode_names.begin());
}

std::optional<uint64_t> one_shot_bytes(BufferMode mode) {
  if (mode == BufferMode::streaming) return std::nullopt;
  return (mode == BufferMode::small ? 16 : mode == BufferMode::normal ? 64 : 256) * mib;
}

std::optional<uint64_t> parse_size_bound(std::string_view text) {
  const std::optional<uint64_t> bytes = parse_size(text);
  return bytes >= least_bound_bytes ? bytes : std::nullopt;
}

bool parse_keep_last(std::string_view text, Session& session) {
  const std::optional<TimeNs> time_ns = parse_duration(text);
  const std::optional<uint64_t> bytes = parse_size_bound(text);
  const bool ambiguous = (time_ns && parse_size(text)) || trim(text).ends_with('m');
  if (ambiguous || (!bytes && time_ns.value_or(0) == 0)) return false;
  session.keep_last_ns = time_ns;
  session.keep_last_bytes = bytes;
  return true;
}

std::string capture_name(const Session& session) {
  if (session.output_name.empty()) return "capture_@N";
  // A title is free text: it may neither lead to another folder nor hold what FAT forbids.
  std::string title = session.title.empty() ? "capture" : session.title.substr(0, 100);
  const auto unfit = [](char letter) {
    return static_cast<uint8_t>(letter) < ' ' || std::string_view("/\\:*?\"<>|@").contains(letter);
  };
  std::ranges::replace_if(title, unfit, '_');
  if (title.front() == '.') title.front() = '_';
  std::string name;
  std::string_view rest = session.output_name;
  for (size_t at; (at = rest.find("@F")) != std::string::npos; rest.remove_prefix(at + 2)) {
    name += cat(rest.substr(0, at), title);
  }
  return cat(name, rest);
}

}  // namespace apdkit::xml
