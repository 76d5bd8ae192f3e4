/* The public functions: each puts its arguments into a packet. wire.h has the layouts. */
#include <stdlib.h>
#include <time.h>

#include "local-capture/annotate/writer.h"
#include "streamline_annotate.h"

enum { MAX_ID_BYTES = 5, COLOR_BYTES = 4, MAX_DEPENDENCIES = 1024 };

static const char* or_empty(const char* text) { return text != NULL ? text : ""; }

static void begin_now(struct packet* packet, enum wire_code code) {
  packet_begin(packet, code);
  packet_number(packet, (int64_t)gator_get_time());
}

/* A thread connects before it reads the clock, so that no region includes the time that takes. */
__attribute__((always_inline)) static inline bool recording(void) {
  if (__builtin_expect(!annotations_wanted(), 1)) return false;
  return apdkit_writer_ready();
}

uint64_t gator_get_time(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC_RAW, &now);
  return (uint64_t)now.tv_sec * 1000000000U + (uint64_t)now.tv_nsec;
}

void gator_annotate_setup(void) { recording(); }

void gator_annotate_fork_child(void) {}

void gator_annotate_flush(void) {
  if (recording()) apdkit_writer_flush();
}

void gator_annotate_region_begin(uint32_t color, const char* name) {
  if (!recording()) return;
  struct packet packet;
  begin_now(&packet, WIRE_REGION_BEGIN);
  packet_color(&packet, color);
  packet_last_text(&packet, name);
  apdkit_writer_begin_region(&packet);
}

void gator_annotate_region_end(void) {
  if (!recording()) return;
  struct packet packet;
  begin_now(&packet, WIRE_REGION_END);
  apdkit_writer_end_region(&packet);
}

void gator_annotate_marker(const char* text) { gator_annotate_marker_color(ANNOTATE_COLOR_CYCLE, text); }

void gator_annotate_marker_color(uint32_t color, const char* text) {
  if (!recording()) return;
  struct packet packet;
  begin_now(&packet, WIRE_COLOR_MARKER);
  packet_color(&packet, color);
  packet_last_text(&packet, text);
  apdkit_writer_send(&packet);
}

void gator_annotate_str(uint32_t channel, const char* text) {
  gator_annotate_color(channel, ANNOTATE_COLOR_CYCLE, text);
}

void gator_annotate_color(uint32_t channel, uint32_t color, const char* text) {
  if (!recording()) return;
  struct packet packet;
  begin_now(&packet, WIRE_COLOR_TEXT);
  packet_id(&packet, channel);
  packet_color(&packet, color);
  packet_last_text(&packet, text);
  apdkit_writer_send(&packet);
}

void gator_annotate_name_channel(uint32_t channel, uint32_t group, const char* name) {
  struct packet packet;
  begin_now(&packet, WIRE_CHANNEL_NAME);
  packet_id(&packet, channel);
  packet_id(&packet, group);
  packet_last_text(&packet, name);
  apdkit_writer_define((struct definition_key){.code = WIRE_CHANNEL_NAME, .id = channel}, &packet);
}

void gator_annotate_name_group(uint32_t group, const char* name) {
  struct packet packet;
  begin_now(&packet, WIRE_GROUP_NAME);
  packet_id(&packet, group);
  packet_last_text(&packet, name);
  apdkit_writer_define((struct definition_key){.code = WIRE_GROUP_NAME, .id = group}, &packet);
}

void gator_annotate_visual(const void* file, uint32_t bytes, const char* caption) {
  if (!recording()) return;
  struct packet packet;
  begin_now(&packet, WIRE_IMAGE);
  packet.runs[0] = (struct run){or_empty(caption), strlen(or_empty(caption)) + 1};
  if (file != NULL) packet.runs[1] = (struct run){file, bytes};
  apdkit_writer_send(&packet);
}

static uint8_t* put_label(uint8_t* to, const char* label) { return (uint8_t*)stpcpy((char*)to, or_empty(label)) + 1; }

void gator_annotate_counter(uint32_t id, const char* title, const char* name, int per_cpu,
                            enum gator_annotate_counter_class counter_class, enum gator_annotate_display display,
                            const char* unit, uint32_t divisor, enum gator_annotate_series_composition composition,
                            enum gator_annotate_rendering_type rendering, int average_selection, int average_cores,
                            int percentage, size_t activity_count, const char* const* activities,
                            const uint32_t* activity_colors, uint32_t cores, uint32_t color, const char* description) {
  if (activities == NULL) activity_count = 0;
  const uint32_t numbers[] = {id,        per_cpu,           counter_class, display,    divisor,        composition,
                              rendering, average_selection, average_cores, percentage, activity_count, cores};
  struct packet packet;
  packet_begin(&packet, WIRE_COUNTER);
  for (size_t index = 0; index < sizeof numbers / sizeof *numbers; ++index) packet_id(&packet, numbers[index]);
  packet_color(&packet, color);

  size_t size = strlen(or_empty(title)) + strlen(or_empty(name)) + strlen(or_empty(unit)) + 3;
  for (size_t index = 0; index < activity_count; ++index) size += strlen(or_empty(activities[index])) + 1 + COLOR_BYTES;
  uint8_t* const labels = malloc(size);
  if (labels != NULL) {
    uint8_t* end = labels;
    for (size_t index = 0; index < activity_count; ++index) {
      end = put_color(put_label(end, activities[index]), activity_colors != NULL ? activity_colors[index] : 0);
    }
    put_label(put_label(put_label(end, title), name), unit);
    packet.runs[0] = (struct run){labels, size};
    packet_last_text(&packet, description);
  }
  apdkit_writer_define((struct definition_key){.code = WIRE_COUNTER, .id = id}, labels != NULL ? &packet : NULL);
  free(labels);
}

void gator_annotate_plain_counter(uint32_t id, const char* title, const char* name,
                                  enum gator_annotate_counter_class counter_class, uint32_t divisor) {
  gator_annotate_counter(id, title, name, 0, counter_class, ANNOTATE_AVERAGE, NULL, divisor, ANNOTATE_OVERLAY,
                         ANNOTATE_LINE, 0, 0, 0, 0, NULL, NULL, 0, ANNOTATE_COLOR_CYCLE, NULL);
}

int64_t gator_annotate_scaled(double value, double divisor) {
  const double scaled = value * divisor;
  if (scaled >= 0x1p63) return INT64_MAX;
  if (scaled <= -0x1p63) return INT64_MIN;
  return __builtin_isnan(scaled) ? 0 : (int64_t)(scaled < 0 ? scaled - 0.5 : scaled + 0.5);
}

void gator_annotate_counter_value(uint32_t core, uint32_t id, int64_t value) {
  if (recording()) gator_annotate_counter_time_value(core, id, gator_get_time(), value);
}

void gator_annotate_counter_time_value(uint32_t core, uint32_t id, uint64_t time, int64_t value) {
  if (!recording()) return;
  struct packet packet;
  packet_begin(&packet, WIRE_COUNTER_VALUE);
  packet_number(&packet, (int64_t)time);
  packet_id(&packet, core);
  packet_id(&packet, id);
  packet_number(&packet, value);
  apdkit_writer_send(&packet);
}

void gator_annotate_activity_switch(uint32_t core, uint32_t id, uint32_t activity, uint32_t tid) {
  if (!recording()) return;
  struct packet packet;
  begin_now(&packet, WIRE_ACTIVITY);
  packet_id(&packet, core);
  packet_id(&packet, id);
  packet_id(&packet, activity);
  packet_id(&packet, tid);
  apdkit_writer_send(&packet);
}

static void begin_in_view(struct packet* packet, enum wire_code code, uint32_t view, uint32_t id) {
  packet_begin(packet, code);
  packet_id(packet, view);
  packet_id(packet, id);
}

static void send_with_dependencies(struct packet* packet, uint32_t primary, size_t count, const uint32_t* jobs) {
  if (jobs == NULL) count = 0;
  if (count > MAX_DEPENDENCIES) {
    apdkit_writer_send(NULL);
    return;
  }
  uint8_t encoded[count * MAX_ID_BYTES + 1];
  uint8_t* end = encoded;
  for (size_t index = 0; index < count; ++index) end = put_number(end, (int32_t)jobs[index]);
  packet_id(packet, primary);
  packet_id(packet, (uint32_t)count);
  packet->runs[0] = (struct run){encoded, end - encoded};
  apdkit_writer_send(packet);
}

void gator_cam_view_name(uint32_t view, const char* name) {
  struct packet packet;
  packet_begin(&packet, WIRE_VIEW_NAME);
  packet_id(&packet, view);
  packet_last_text(&packet, name);
  apdkit_writer_define((struct definition_key){.code = WIRE_VIEW_NAME, .view = view}, &packet);
}

void gator_cam_track(uint32_t view, uint32_t track, uint32_t parent_track, const char* name) {
  struct packet packet;
  begin_in_view(&packet, WIRE_TRACK, view, track);
  packet_id(&packet, parent_track);
  packet_last_text(&packet, name);
  apdkit_writer_define((struct definition_key){.code = WIRE_TRACK, .view = view, .id = track}, &packet);
}

void gator_cam_job(uint32_t view, uint32_t job, const char* name, uint32_t track, uint64_t time, uint64_t duration,
                   uint32_t color, uint32_t primary_dependency, size_t dependency_count, const uint32_t* dependencies) {
  if (!recording()) return;
  struct packet packet;
  begin_in_view(&packet, WIRE_JOB, view, job);
  packet_id(&packet, track);
  packet_number(&packet, (int64_t)time);
  packet_number(&packet, (int64_t)duration);
  packet_color(&packet, color);
  packet_last_text(&packet, name);
  send_with_dependencies(&packet, primary_dependency, dependency_count, dependencies);
}

void gator_cam_job_start(uint32_t view, uint32_t job, const char* name, uint32_t track, uint64_t time, uint32_t color) {
  if (!recording()) return;
  struct packet packet;
  begin_in_view(&packet, WIRE_JOB_START, view, job);
  packet_id(&packet, track);
  packet_number(&packet, (int64_t)time);
  packet_color(&packet, color);
  packet_last_text(&packet, name);
  apdkit_writer_send(&packet);
}

void gator_cam_job_set_dependencies(uint32_t view, uint32_t job, uint64_t time, uint32_t primary_dependency,
                                    size_t dependency_count, const uint32_t* dependencies) {
  if (!recording()) return;
  struct packet packet;
  begin_in_view(&packet, WIRE_JOB_DEPENDS, view, job);
  packet_number(&packet, (int64_t)time);
  send_with_dependencies(&packet, primary_dependency, dependency_count, dependencies);
}

void gator_cam_job_stop(uint32_t view, uint32_t job, uint64_t time) {
  if (!recording()) return;
  struct packet packet;
  begin_in_view(&packet, WIRE_JOB_STOP, view, job);
  packet_number(&packet, (int64_t)time);
  apdkit_writer_send(&packet);
}
