/* Annotations for apdkit's gatord: regions, markers, text, counters, activity maps and images.
 * The macros and functions have the names and arguments of Arm's library, so annotated programs build unchanged.
 *
 * Any thread may call anything at any time. No call waits for gatord or changes errno. Text is UTF-8 and is copied;
 * NULL stands for no text. While nothing records, a call only tests a flag, except that names and definitions are
 * remembered for a gatord that starts later. */
#ifndef STREAMLINE_ANNOTATE_H
#define STREAMLINE_ANNOTATE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Colours. The first five leave the choice to the report. */
#define ANNOTATE_COLOR_CYCLE 0U
#define ANNOTATE_COLOR_T1 1U
#define ANNOTATE_COLOR_T2 2U
#define ANNOTATE_COLOR_T3 3U
#define ANNOTATE_COLOR_T4 4U
#define ANNOTATE_RGB(red, green, blue) ((0U + (blue)) << 24 | (0U + (green)) << 16 | (0U + (red)) << 8 | 0x1bU)
#define ANNOTATE_BLACK ANNOTATE_RGB(0, 0, 0)
#define ANNOTATE_DKGRAY ANNOTATE_RGB(85, 85, 85)
#define ANNOTATE_LTGRAY ANNOTATE_RGB(187, 187, 187)
#define ANNOTATE_WHITE ANNOTATE_RGB(255, 255, 255)
#define ANNOTATE_RED ANNOTATE_RGB(255, 0, 0)
#define ANNOTATE_YELLOW ANNOTATE_RGB(255, 255, 0)
#define ANNOTATE_GREEN ANNOTATE_RGB(0, 255, 0)
#define ANNOTATE_CYAN ANNOTATE_RGB(0, 255, 255)
#define ANNOTATE_BLUE ANNOTATE_RGB(0, 0, 255)
#define ANNOTATE_PURPLE ANNOTATE_RGB(255, 0, 255)

/* Set-up is optional: the first annotation does it otherwise. */
void gator_annotate_setup(void);
#define ANNOTATE_SETUP gator_annotate_setup()
#define ANNOTATE_DEFINE struct gator_annotate_needs_no_definition

/* Neither is needed: the library follows fork(), and gatord has an annotation when its call returns. */
void gator_annotate_fork_child(void);
void gator_annotate_flush(void);

/* The clock of annotations, in nanoseconds. */
uint64_t gator_get_time(void);

/* Regions nest within a thread. Reports add up those with one name. */
void gator_annotate_region_begin(uint32_t color, const char* name);
void gator_annotate_region_end(void);
#define ANNOTATE_REGION_BEGIN(name) gator_annotate_region_begin(ANNOTATE_COLOR_CYCLE, name)
#define ANNOTATE_REGION_BEGIN_COLOR(color, name) gator_annotate_region_begin(color, name)
#define ANNOTATE_REGION_END() gator_annotate_region_end()

/* Markers are moments. */
void gator_annotate_marker(const char* text);
void gator_annotate_marker_color(uint32_t color, const char* text);
#define ANNOTATE_MARKER() gator_annotate_marker(NULL)
#define ANNOTATE_MARKER_STR(text) gator_annotate_marker(text)
#define ANNOTATE_MARKER_COLOR(color) gator_annotate_marker_color(color, NULL)
#define ANNOTATE_MARKER_COLOR_STR(color, text) gator_annotate_marker_color(color, text)

/* Text lasts until the next on its channel. Channels and their groups belong to the calling thread. */
void gator_annotate_str(uint32_t channel, const char* text);
void gator_annotate_color(uint32_t channel, uint32_t color, const char* text);
void gator_annotate_name_channel(uint32_t channel, uint32_t group, const char* name);
void gator_annotate_name_group(uint32_t group, const char* name);
#define ANNOTATE_CHANNEL(channel, text) gator_annotate_str(channel, text)
#define ANNOTATE_CHANNEL_COLOR(channel, color, text) gator_annotate_color(channel, color, text)
#define ANNOTATE_CHANNEL_END(channel) ANNOTATE_CHANNEL(channel, NULL)
#define ANNOTATE(text) ANNOTATE_CHANNEL(0, text)
#define ANNOTATE_COLOR(color, text) ANNOTATE_CHANNEL_COLOR(0, color, text)
#define ANNOTATE_END() ANNOTATE_CHANNEL_END(0)
#define ANNOTATE_NAME_CHANNEL(channel, group, name) gator_annotate_name_channel(channel, group, name)
#define ANNOTATE_NAME_GROUP(group, name) gator_annotate_name_group(group, name)

/* An image is the content of a file: PNG, JPEG, GIF, BMP, WebP, PGM or PPM. */
void gator_annotate_visual(const void* file, uint32_t bytes, const char* caption);
#define ANNOTATE_VISUAL(file, bytes, caption) gator_annotate_visual(file, bytes, caption)

/* Counters belong to the process. A value stands for value / divisor. Reports choose how to draw a counter, so they
 * use none of `display` to `percentage` but `unit` and `divisor`. */
enum gator_annotate_counter_class { ANNOTATE_DELTA = 1, ANNOTATE_ABSOLUTE, ANNOTATE_ACTIVITY, ANNOTATE_INCIDENT };
enum gator_annotate_display {
  ANNOTATE_AVERAGE = 1,
  ANNOTATE_ACCUMULATE,
  ANNOTATE_HERTZ,
  ANNOTATE_MAXIMUM,
  ANNOTATE_MINIMUM
};
enum gator_annotate_series_composition { ANNOTATE_STACKED = 1, ANNOTATE_OVERLAY, ANNOTATE_LOG10 };
enum gator_annotate_rendering_type { ANNOTATE_FILL = 1, ANNOTATE_LINE, ANNOTATE_BAR };

void gator_annotate_counter(uint32_t id, const char* title, const char* name, int per_cpu,
                            enum gator_annotate_counter_class counter_class, enum gator_annotate_display display,
                            const char* unit, uint32_t divisor, enum gator_annotate_series_composition composition,
                            enum gator_annotate_rendering_type rendering, int average_selection, int average_cores,
                            int percentage, size_t activity_count, const char* const* activities,
                            const uint32_t* activity_colors, uint32_t cores, uint32_t color, const char* description);
void gator_annotate_plain_counter(uint32_t id, const char* title, const char* name,
                                  enum gator_annotate_counter_class counter_class, uint32_t divisor);
void gator_annotate_counter_value(uint32_t core, uint32_t id, int64_t value);
void gator_annotate_counter_time_value(uint32_t core, uint32_t id, uint64_t time, int64_t value);
void gator_annotate_activity_switch(uint32_t core, uint32_t id, uint32_t activity, uint32_t tid);
int64_t gator_annotate_scaled(double value, double divisor); /* value * divisor, to the nearest */

#define ANNOTATE_DELTA_COUNTER_SCALE(id, title, name, divisor) \
  gator_annotate_plain_counter(id, title, name, ANNOTATE_DELTA, divisor)
#define ANNOTATE_ABSOLUTE_COUNTER_SCALE(id, title, name, divisor) \
  gator_annotate_plain_counter(id, title, name, ANNOTATE_ABSOLUTE, divisor)
#define ANNOTATE_DELTA_COUNTER(id, title, name) ANNOTATE_DELTA_COUNTER_SCALE(id, title, name, 1)
#define ANNOTATE_ABSOLUTE_COUNTER(id, title, name) ANNOTATE_ABSOLUTE_COUNTER_SCALE(id, title, name, 1)
#define ANNOTATE_COUNTER_VALUE(id, value) gator_annotate_counter_value(0, id, value)
#define ANNOTATE_COUNTER_TIME_VALUE(id, time, value) gator_annotate_counter_time_value(0, id, time, value)
#define ANNOTATE_COUNTER_VALUE_SCALE(id, value, divisor) \
  ANNOTATE_COUNTER_VALUE(id, gator_annotate_scaled(value, divisor))
#define ANNOTATE_COUNTER_TIME_VALUE_SCALE(id, time, value, divisor) \
  ANNOTATE_COUNTER_TIME_VALUE(id, time, gator_annotate_scaled(value, divisor))

/* A custom activity map (CAM) is a view of the process's own: jobs on tracks, at times from gator_get_time().
 * -1 stands for no parent track and for no dependency. */
void gator_cam_view_name(uint32_t view, const char* name);
void gator_cam_track(uint32_t view, uint32_t track, uint32_t parent_track, const char* name);
void gator_cam_job(uint32_t view, uint32_t job, const char* name, uint32_t track, uint64_t time, uint64_t duration,
                   uint32_t color, uint32_t primary_dependency, size_t dependency_count, const uint32_t* dependencies);
void gator_cam_job_start(uint32_t view, uint32_t job, const char* name, uint32_t track, uint64_t time, uint32_t color);
void gator_cam_job_set_dependencies(uint32_t view, uint32_t job, uint64_t time, uint32_t primary_dependency,
                                    size_t dependency_count, const uint32_t* dependencies);
void gator_cam_job_stop(uint32_t view, uint32_t job, uint64_t time);

#define CAM_VIEW_NAME(view, name) gator_cam_view_name(view, name)
#define CAM_TRACK(view, track, parent_track, name) gator_cam_track(view, track, parent_track, name)
#define CAM_JOB_DEPS(view, job, name, track, time, duration, color, count, dependencies) \
  gator_cam_job(view, job, name, track, time, duration, color, ~0U, count, dependencies)
#define CAM_JOB(view, job, name, track, time, duration, color) \
  CAM_JOB_DEPS(view, job, name, track, time, duration, color, 0, NULL)
#define CAM_JOB_START(view, job, name, track, time, color) gator_cam_job_start(view, job, name, track, time, color)
#define CAM_JOB_SET_DEPS(view, job, time, count, dependencies) \
  gator_cam_job_set_dependencies(view, job, time, ~0U, count, dependencies)
#define CAM_JOB_STOP(view, job, time) gator_cam_job_stop(view, job, time)

/* These two are blocks, because programs write them with and without a semicolon. */
#define CAM_JOB_DEP(view, job, name, track, time, duration, color, dependency)         \
  {                                                                                    \
    gator_cam_job(view, job, name, track, time, duration, color, dependency, 0, NULL); \
  }
#define CAM_JOB_SET_DEP(view, job, time, dependency)                      \
  {                                                                       \
    gator_cam_job_set_dependencies(view, job, time, dependency, 0, NULL); \
  }

#ifdef __cplusplus
}

extern "C++" {
namespace apdkit {

/* A region that lasts as long as this object. */
class ScopedRegion {
 public:
  explicit ScopedRegion(const char* name, uint32_t color = ANNOTATE_COLOR_CYCLE) {
    gator_annotate_region_begin(color, name);
  }
  ~ScopedRegion() { gator_annotate_region_end(); }

 private:
  ScopedRegion(const ScopedRegion&);
  ScopedRegion& operator=(const ScopedRegion&);
};

}  // namespace apdkit
}

/* A region from here to the end of the enclosing block. */
#define ANNOTATE_SCOPE(name) ANNOTATE_SCOPE_NUMBERED(name, __COUNTER__)
#define ANNOTATE_SCOPE_NUMBERED(name, number) ANNOTATE_SCOPE_VARIABLE(name, number)
#define ANNOTATE_SCOPE_VARIABLE(name, number) const ::apdkit::ScopedRegion annotate_scope_##number(name)
#endif

#endif
