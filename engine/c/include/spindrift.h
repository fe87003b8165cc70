// Spindrift's C interface, in C99. docs/c.md has examples, and docs/reference.md the thread rules.
//
// Results  A call that can fail returns a status, and fills `error` unless that is null. After a
//          failure, a handle that it should have made is null.
// Handles  Each is freed by its own destroy function, which ignores null. They keep what they need
//          alive, so any order and any thread will do. Calls that say "GL" need the device's
//          context current, and fail under another. They also free what was destroyed elsewhere.
// Structs  One that starts with `size` is first given to its init function, with its sizeof. It
//          may then be older or newer than the library. None has padding. Null means the defaults,
//          but for those of plans, pictures and views, whose sizes have none.
// Memory   What a pointer leads to is copied or used before the call returns, unless it says so.
// Text     UTF-8, ending in a zero.
// Units    Metres, seconds and degrees. y is up; a direction of 0 is +x, and 90 is +z.

#ifndef SPINDRIFT_H
#define SPINDRIFT_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// ---- Results ----

typedef int32_t SpindriftStatus;
#define SPINDRIFT_OK 0
#define SPINDRIFT_INVALID_INPUT 1  // An argument is wrong. Nothing was changed.
#define SPINDRIFT_UNAVAILABLE 2    // The machine lacks a driver, a library or an OpenGL feature.
#define SPINDRIFT_OUT_OF_MEMORY 3  // Something smaller may fit. Existing objects still work.
#define SPINDRIFT_DEVICE_LOST 4    // CUDA is gone until the process ends. The CPU still works.
#define SPINDRIFT_FAILED 5

// It is written only by a call that fails.
typedef struct SpindriftError {
  SpindriftStatus status;
  int32_t code;        // The raw result of the driver or library that failed, or 0.
  char message[1016];  // The function, the cause and what to do.
} SpindriftError;

// Such as "0.1.0" and "invalid input". Neither is ever freed.
const char* spindrift_version(void);
const char* spindrift_status_name(SpindriftStatus status);

// ---- Devices ----

typedef struct SpindriftDevice SpindriftDevice;

#define SPINDRIFT_BACKEND_AUTO 0  // CUDA where it works, else the CPU.
#define SPINDRIFT_BACKEND_CUDA 1
#define SPINDRIFT_BACKEND_CPU 2

#define SPINDRIFT_SHARING_MAPPED 0  // CUDA stores into the OpenGL object, where the machine can.
#define SPINDRIFT_SHARING_COPIED 1

#define SPINDRIFT_LOG_INFO 0     // Which device was opened.
#define SPINDRIFT_LOG_WARNING 1  // Why a slower way was taken, or what a new sea loses.
#define SPINDRIFT_LOG_ERROR 2    // The message of a call that fails.

// Called on the thread of the call that has something to say.
typedef void (*SpindriftLog)(void* user, int32_t level, const char* message);
typedef void (*SpindriftGlFunction)(void);
typedef SpindriftGlFunction (*SpindriftGlLoader)(const char* name);

typedef struct SpindriftDeviceOptions {
  uint32_t size;
  int32_t backend;
  // Such as glfwGetProcAddress, with the OpenGL context current. Null: no OpenGL.
  SpindriftGlLoader gl_loader;
  // Kept, and called for the device and all that is made on it, until the last of them is gone.
  SpindriftLog log;
  void* log_user;
  uint64_t memory_limit;  // Bytes. 0: all of a GPU's, or half of the CPU's.
  int32_t cpu_threads;    // 0: one for each core.
  int32_t cuda_ordinal;   // -1: OpenGL's GPU, or else the first.
  int32_t cuda_private_context;
  // Not 0: an architecture, such as 86. The device computes nothing, and whatever is made on it
  // writes its kernels to `kernel_folder`. It takes SPINDRIFT_BACKEND_CUDA.
  int32_t cuda_compile_for;
  void* cuda_context;          // The host's CUcontext, which must outlive all objects, or null.
  void* cuda_stream;           // Likewise its CUstream.
  const char* library_folder;  // Searched first for the driver, NVRTC and cuFFT.
  const char* cache_folder;    // Where compiled kernels are kept.
  const char* kernel_folder;   // Kernels that were compiled ahead.
} SpindriftDeviceOptions;

// Its texts last as long as the device's handle.
typedef struct SpindriftDeviceInfo {
  uint32_t size;
  int32_t backend;  // Never SPINDRIFT_BACKEND_AUTO.
  const char* name;
  const char* reason;  // Why this is not CUDA. Empty if it is.
  void* cuda_context;
  void* cuda_stream;
  uint64_t memory_in_use;  // Bytes.
  uint64_t compilations;   // Runs of NVRTC so far.
} SpindriftDeviceInfo;

void spindrift_device_options_init(SpindriftDeviceOptions* options, uint32_t size);
SpindriftStatus spindrift_device_create(const SpindriftDeviceOptions* options,
                                        SpindriftDevice** device, SpindriftError* error);
void spindrift_device_destroy(SpindriftDevice* device);
SpindriftStatus spindrift_device_info(const SpindriftDevice* device, SpindriftDeviceInfo* info,
                                      uint32_t size, SpindriftError* error);
// Returns when all work that was asked for so far is done.
SpindriftStatus spindrift_device_finish(const SpindriftDevice* device, SpindriftError* error);

// ---- Memory ----

// What an address is of. On the CPU back end the two are the same.
#define SPINDRIFT_HOST_MEMORY 0    // A GPU copies it, and is done when the call returns.
#define SPINDRIFT_DEVICE_MEMORY 1  // A GPU works on it after the call has returned.

// An owned block of a device's memory. Its contents start undefined.
typedef struct SpindriftArray SpindriftArray;

SpindriftStatus spindrift_array_create(const SpindriftDevice* device, uint64_t bytes,
                                       SpindriftArray** array, SpindriftError* error);
void spindrift_array_destroy(SpindriftArray* array);
SpindriftStatus spindrift_array_address(const SpindriftArray* array, void** address,
                                        SpindriftError* error);
// Both copy `bytes` at `offset` in the array, and are done when they return.
SpindriftStatus spindrift_array_upload(SpindriftArray* array, uint64_t offset, const void* from,
                                       uint64_t bytes, SpindriftError* error);
SpindriftStatus spindrift_array_download(const SpindriftArray* array, uint64_t offset, void* to,
                                         uint64_t bytes, SpindriftError* error);

// GL. One of the host's buffers, opened to the device. Delete the buffer after this.
typedef struct SpindriftBuffer SpindriftBuffer;
// `address` is of device memory, and holds during the call.
typedef void (*SpindriftBufferUse)(void* user, void* address, uint64_t bytes);

SpindriftStatus spindrift_buffer_create(const SpindriftDevice* device, uint32_t gl_buffer,
                                        SpindriftBuffer** buffer, SpindriftError* error);
void spindrift_buffer_destroy(SpindriftBuffer* buffer);
// Calls `use` with a range of the buffer. OpenGL sees its changes afterwards.
SpindriftStatus spindrift_buffer_with_range(SpindriftBuffer* buffer, uint64_t offset,
                                            uint64_t bytes, SpindriftBufferUse use, void* user,
                                            SpindriftError* error);

// ---- Plans ----

typedef struct SpindriftPlan SpindriftPlan;

// NumPy's, with its signs and layout. A complex number is its real part, then its imaginary one.
#define SPINDRIFT_FFT 0
#define SPINDRIFT_IFFT 1
#define SPINDRIFT_RFFT 2
#define SPINDRIFT_IRFFT 3

// Which direction is divided by the number of points; ORTHO divides both by its root.
#define SPINDRIFT_SCALING_BACKWARD 0
#define SPINDRIFT_SCALING_ORTHO 1
#define SPINDRIFT_SCALING_FORWARD 2

#define SPINDRIFT_UINT8 0
#define SPINDRIFT_UINT16 1
#define SPINDRIFT_FLOAT16 2
#define SPINDRIFT_FLOAT32 3
#define SPINDRIFT_FLOAT64 4

typedef struct SpindriftPlanOptions {
  uint32_t size;
  int32_t transform;
  int32_t number;  // SPINDRIFT_FLOAT32 or SPINDRIFT_FLOAT64.
  int32_t scaling;
  // One to three lengths, the slowest first, and then zeros. All zeros: automatic. For RFFT and
  // IRFFT, those of the real array; the complex one has n / 2 + 1 in place of the last, n.
  uint64_t shape[3];
  uint64_t batch;
  // In that side's elements. 0: packed.
  uint64_t input_row_stride;
  uint64_t input_batch_stride;
  uint64_t output_row_stride;
  uint64_t output_batch_stride;
} SpindriftPlanOptions;

void spindrift_plan_options_init(SpindriftPlanOptions* options, uint32_t size);
SpindriftStatus spindrift_plan_create(const SpindriftDevice* device,
                                      const SpindriftPlanOptions* options, SpindriftPlan** plan,
                                      SpindriftError* error);
void spindrift_plan_destroy(SpindriftPlan* plan);
SpindriftStatus spindrift_plan_bytes(const SpindriftPlan* plan, uint64_t* input_bytes,
                                     uint64_t* output_bytes, SpindriftError* error);
// `memory` is that of both sides. The input never changes.
SpindriftStatus spindrift_plan_run(const SpindriftPlan* plan, int32_t memory, const void* input,
                                   uint64_t input_bytes, void* output, uint64_t output_bytes,
                                   SpindriftError* error);
// A real side needs a row stride of 2 (n / 2 + 1).
SpindriftStatus spindrift_plan_run_in_place(const SpindriftPlan* plan, int32_t memory, void* data,
                                            uint64_t bytes, SpindriftError* error);

// ---- Seas ----

#define SPINDRIFT_SPECTRUM_PHILLIPS 0
#define SPINDRIFT_SPECTRUM_PIERSON_MOSKOWITZ 1
#define SPINDRIFT_SPECTRUM_JONSWAP 2
#define SPINDRIFT_SPECTRUM_TMA 3
#define SPINDRIFT_SPECTRUM_REGULAR 4

#define SPINDRIFT_SPREADING_COS2 0
#define SPINDRIFT_SPREADING_MITSUYASU 1
#define SPINDRIFT_SPREADING_HASSELMANN 2
#define SPINDRIFT_SPREADING_DONELAN 3
#define SPINDRIFT_SPREADING_NONE 4

// A band of a buoy's record, as NDBC gives it. A negative r1 means that it has no directions.
typedef struct SpindriftBand {
  double hertz;
  double density;  // m^2/Hz
  double alpha1;
  double alpha2;
  double r1;
  double r2;
} SpindriftBand;

// docs/scenes.md gives the meaning and range of each.
typedef struct SpindriftSeaSettings {
  uint32_t size;
  int32_t spectrum;
  int32_t spreading;
  int32_t resolution;
  double tiles[8];  // The side of each cascade, and then zeros.
  double wind_speed;
  double direction;
  double fetch_km;
  double phillips_constant;
  double depth;  // 0: endless.
  double swell_height;
  double swell_period;
  double swell_direction;
  double loop;  // 0: the sea never repeats.
  double chop;
  double foam;
  uint64_t seed;
  const float* amplitudes;     // Your own h0 in place of a spectrum, or null.
  uint64_t amplitude_count;    // Complex numbers.
  const SpindriftBand* bands;  // A measured sea in place of wind and swell, or null.
  uint64_t band_count;
  double hs;  // With tp, in place of wind and fetch. Both 0: the wind gives the sea.
  double tp;
  double gamma;
  // A directional spectrum in place of wind and swell, if `table_density` is not null. The
  // frequencies rise, and the directions are where waves come from, clockwise from north.
  const double* table_hertz;
  uint64_t table_hertz_count;
  const double* table_degrees;
  uint64_t table_degrees_count;
  const double* table_density;  // [frequency][direction], in m^2/Hz a degree.
} SpindriftSeaSettings;

void spindrift_sea_settings_init(SpindriftSeaSettings* settings, uint32_t size);
// As the init function, with the values of a preset such as "storm".
SpindriftStatus spindrift_sea_settings_preset(const char* name, SpindriftSeaSettings* settings,
                                              uint32_t size, SpindriftError* error);

// What settings give, worked out with no device.
typedef struct SpindriftSeaInfo {
  uint32_t size;
  uint32_t cascades;
  double tiles[8];  // The lengths in use, and then zeros.
  double height;    // Significant.
  double peak_period;
  double peak_direction;
  // A line for each way in which the given tiles, loop or depth cannot hold the sea. Usually empty.
  char losses[1024];
} SpindriftSeaInfo;

SpindriftStatus spindrift_sea_settings_info(const SpindriftSeaSettings* settings,
                                            SpindriftSeaInfo* info, uint32_t size,
                                            SpindriftError* error);

// A sea in memory, which needs no OpenGL.
typedef struct SpindriftSea SpindriftSea;

SpindriftStatus spindrift_sea_create(const SpindriftDevice* device,
                                     const SpindriftSeaSettings* settings, SpindriftSea** sea,
                                     SpindriftError* error);
void spindrift_sea_destroy(SpindriftSea* sea);
SpindriftStatus spindrift_sea_change(SpindriftSea* sea, const SpindriftSeaSettings* settings,
                                     SpindriftError* error);
// Into host memory. `fields` is [plane][cascade][z][x][4], with Dx, height, Dz and Dxz in the first
// of two planes, and slope x, slope z, Dxx and Dzz in the second. `foam` is [cascade][z][x], or
// null with a count of 0.
SpindriftStatus spindrift_sea_read(SpindriftSea* sea, double seconds, float* fields,
                                   uint64_t field_count, float* foam, uint64_t foam_count,
                                   SpindriftError* error);

// GL, but for spindrift_ocean_compute(). A sea in OpenGL objects.
typedef struct SpindriftOcean SpindriftOcean;

#define SPINDRIFT_STORAGE_TEXTURE 0  // A GL_TEXTURE_2D_ARRAY for each plane, a layer a cascade.
#define SPINDRIFT_STORAGE_BUFFER 1

typedef struct SpindriftOceanOutput {
  uint32_t size;
  int32_t storage;
  int32_t number;  // SPINDRIFT_FLOAT32 or SPINDRIFT_FLOAT16.
  int32_t mipmaps;
  int32_t sharing;
  // The host's own objects for displacement, slope and foam, or 0 for the ocean's.
  uint32_t gl_names[3];
} SpindriftOceanOutput;

// Of the sea that was published last.
typedef struct SpindriftOceanInfo {
  uint32_t size;
  uint32_t gl_names[3];  // Displacement, slope and foam. A new resolution may replace them.
  double seconds;
  float foam_blend;  // The foam is mix(r, g, foam_blend) of its plane.
  int32_t sharing;
  double tiles[8];  // The side of each cascade, and then zeros.
} SpindriftOceanInfo;

void spindrift_ocean_output_init(SpindriftOceanOutput* output, uint32_t size);
SpindriftStatus spindrift_ocean_create(const SpindriftDevice* device,
                                       const SpindriftSeaSettings* settings,
                                       const SpindriftOceanOutput* output, SpindriftOcean** ocean,
                                       SpindriftError* error);
void spindrift_ocean_destroy(SpindriftOcean* ocean);
SpindriftStatus spindrift_ocean_change(SpindriftOcean* ocean, const SpindriftSeaSettings* settings,
                                       SpindriftError* error);
// The next two in one call.
SpindriftStatus spindrift_ocean_update(SpindriftOcean* ocean, double seconds,
                                       SpindriftError* error);
SpindriftStatus spindrift_ocean_compute(SpindriftOcean* ocean, double seconds,
                                        SpindriftError* error);
SpindriftStatus spindrift_ocean_publish(SpindriftOcean* ocean, SpindriftError* error);
SpindriftStatus spindrift_ocean_info(const SpindriftOcean* ocean, SpindriftOceanInfo* info,
                                     uint32_t size, SpindriftError* error);

// ---- Wakes ----

// Ripples on a patch that follows a point. On a device with OpenGL it has a texture, and is then GL
// but for spindrift_wake_splash() and spindrift_wake_advance().
typedef struct SpindriftWake SpindriftWake;

typedef struct SpindriftWakeSettings {
  uint32_t size;
  int32_t resolution;
  double side;
  double depth;  // 0: endless.
  double lifetime;
} SpindriftWakeSettings;

typedef struct SpindriftHull {
  double x;
  double z;
  double heading;
  double velocity_x;
  double velocity_z;
  double length;
  double beam;
  double draught;
  double foam;  // 0 to 1.
} SpindriftHull;

void spindrift_wake_settings_init(SpindriftWakeSettings* settings, uint32_t size);
SpindriftStatus spindrift_wake_create(const SpindriftDevice* device,
                                      const SpindriftWakeSettings* settings, SpindriftWake** wake,
                                      SpindriftError* error);
void spindrift_wake_destroy(SpindriftWake* wake);
SpindriftStatus spindrift_wake_splash(SpindriftWake* wake, double x, double z, double radius,
                                      double height, SpindriftError* error);
SpindriftStatus spindrift_wake_advance(SpindriftWake* wake, double step, double centre_x,
                                       double centre_z, const SpindriftHull* hulls,
                                       uint64_t hull_count, SpindriftError* error);
// `gl_texture`, unless it is null, gets the name of the wake's texture.
SpindriftStatus spindrift_wake_publish(SpindriftWake* wake, uint32_t* gl_texture,
                                       SpindriftError* error);

// ---- Queries ----

typedef struct SpindriftGauge SpindriftGauge;
// The answers to one question, which may still be on their way.
typedef struct SpindriftReading SpindriftReading;

typedef struct SpindriftPlace {
  double x;
  double z;
} SpindriftPlace;

// y is up from the mean level.
typedef struct SpindriftWaterPoint {
  double x;
  double y;
  double z;
} SpindriftWaterPoint;

typedef struct SpindriftWater {
  float height;
  float normal[3];
  float velocity[3];
} SpindriftWater;

typedef struct SpindriftKinematics {
  float velocity[3];
  float acceleration[3];
  float pressure;  // In pascals, less the hydrostatic.
} SpindriftKinematics;

SpindriftStatus spindrift_gauge_create(const SpindriftDevice* device,
                                       const SpindriftSeaSettings* settings, SpindriftGauge** gauge,
                                       SpindriftError* error);
// This one follows the ocean's changes, until spindrift_gauge_change().
SpindriftStatus spindrift_gauge_create_for_ocean(const SpindriftOcean* ocean,
                                                 SpindriftGauge** gauge, SpindriftError* error);
void spindrift_gauge_destroy(SpindriftGauge* gauge);
SpindriftStatus spindrift_gauge_change(SpindriftGauge* gauge, const SpindriftSeaSettings* settings,
                                       SpindriftError* error);
SpindriftStatus spindrift_gauge_add_wake(SpindriftGauge* gauge, const SpindriftWake* wake,
                                         SpindriftError* error);
// Returns without waiting for a GPU.
SpindriftStatus spindrift_gauge_ask(SpindriftGauge* gauge, const SpindriftPlace* places,
                                    uint64_t count, double seconds, SpindriftReading** reading,
                                    SpindriftError* error);
// The same for points in the water. Velocity, acceleration and pressure are then those at the
// points.
SpindriftStatus spindrift_gauge_ask_within(SpindriftGauge* gauge, const SpindriftWaterPoint* points,
                                           uint64_t count, double seconds,
                                           SpindriftReading** reading, SpindriftError* error);
void spindrift_reading_destroy(SpindriftReading* reading);
// `ready` gets 1 if the next two functions would not wait, else 0.
SpindriftStatus spindrift_reading_ready(const SpindriftReading* reading, int32_t* ready,
                                        SpindriftError* error);
// `count` is that of the places.
SpindriftStatus spindrift_reading_water(const SpindriftReading* reading, SpindriftWater* water,
                                        uint64_t count, SpindriftError* error);
SpindriftStatus spindrift_reading_kinematics(const SpindriftReading* reading,
                                             SpindriftKinematics* kinematics, uint64_t count,
                                             SpindriftError* error);

// ---- Filters ----

// With an end in OpenGL it is GL, but for spindrift_filter_change().
typedef struct SpindriftFilter SpindriftFilter;

// The operations of docs/filters.md, with their `parameters` in order. Lengths are in pixels, and
// frequencies in cycles a pixel.
#define SPINDRIFT_GAUSSIAN 0          // sigma
#define SPINDRIFT_SHARPEN 1           // sigma, amount
#define SPINDRIFT_LENS_BLUR 2         // radius
#define SPINDRIFT_MOTION_BLUR 3       // length, degrees
#define SPINDRIFT_LOWPASS 4           // cutoff, order
#define SPINDRIFT_HIGHPASS 5          // cutoff, order
#define SPINDRIFT_BANDPASS 6          // low, high, order
#define SPINDRIFT_NOTCH 7             // fx, fy, radius, order
#define SPINDRIFT_MASK 8              // A table.
#define SPINDRIFT_CONVOLVE 9          // A table.
#define SPINDRIFT_WIENER 10           // balance, and a table
#define SPINDRIFT_GAIN 11             // reach, or -1 if it is not known, and `gain`
#define SPINDRIFT_RICHARDSON_LUCY 12  // iterations, and a table
#define SPINDRIFT_BLOOM 13            // strength, and a table or null

// Writes a real and an imaginary part. It is kept for as long as the filter has the operation, and
// called only while the filter is made or changed.
typedef void (*SpindriftGain)(void* user, double fx, double fy, double* gain);

// In an array, all have one size.
typedef struct SpindriftOperation {
  uint32_t size;
  int32_t kind;
  double parameters[4];
  const float* table;  // [y][x][channel], with its centre at (width / 2, height / 2).
  int32_t table_width;
  int32_t table_height;
  int32_t table_channels;  // 1, or one for each colour.
  uint32_t unused;
  SpindriftGain gain;
  void* gain_user;
} SpindriftOperation;

// What lies beyond the edge.
#define SPINDRIFT_BOUNDARY_MIRROR 0
#define SPINDRIFT_BOUNDARY_CLAMP 1
#define SPINDRIFT_BOUNDARY_ZERO 2
#define SPINDRIFT_BOUNDARY_WRAP 3

typedef struct SpindriftFilterSettings {
  uint32_t size;
  int32_t boundary;
  const SpindriftOperation* operations;
  uint64_t operation_count;
} SpindriftFilterSettings;

#define SPINDRIFT_ENCODING_LINEAR 0
#define SPINDRIFT_ENCODING_SRGB 1

// What the last channel is.
#define SPINDRIFT_ALPHA_NONE 0
#define SPINDRIFT_ALPHA_STRAIGHT 1
#define SPINDRIFT_ALPHA_PREMULTIPLIED 2
#define SPINDRIFT_ALPHA_IGNORED 3

// The host's GL_TEXTURE_2D, which gives its own number and channels, or its buffer, or with
// neither, the memory of each run. Pixels are packed. Delete the object after the filter.
typedef struct SpindriftFilterEnd {
  int32_t number;
  int32_t channels;
  int32_t encoding;
  int32_t alpha;
  uint32_t gl_texture;
  uint32_t gl_buffer;
} SpindriftFilterEnd;

typedef struct SpindriftFilterOptions {
  uint32_t size;
  int32_t width;
  int32_t height;
  int32_t sharing;
  SpindriftFilterEnd input;
  SpindriftFilterEnd output;
  // For sliders: a change is quick for operations that spread a pixel up to this far.
  int32_t reserved_reach;
  uint32_t unused;
} SpindriftFilterOptions;

// The parameters get the defaults of the kind.
void spindrift_operation_init(SpindriftOperation* operation, uint32_t size, int32_t kind);
void spindrift_filter_settings_init(SpindriftFilterSettings* settings, uint32_t size);
void spindrift_filter_options_init(SpindriftFilterOptions* options, uint32_t size);
SpindriftStatus spindrift_filter_create(const SpindriftDevice* device,
                                        const SpindriftFilterOptions* options,
                                        const SpindriftFilterSettings* settings,
                                        SpindriftFilter** filter, SpindriftError* error);
void spindrift_filter_destroy(SpindriftFilter* filter);
SpindriftStatus spindrift_filter_change(SpindriftFilter* filter,
                                        const SpindriftFilterSettings* settings,
                                        SpindriftError* error);
// An end in OpenGL takes null and 0.
SpindriftStatus spindrift_filter_run(SpindriftFilter* filter, int32_t memory, const void* input,
                                     uint64_t input_bytes, void* output, uint64_t output_bytes,
                                     SpindriftError* error);

// ---- Drawing ----

// GL. Draws an ocean under a sky.
typedef struct SpindriftRenderer SpindriftRenderer;

#define SPINDRIFT_QUALITY_AUTO (-1)  // The best that moves smoothly, by a timed frame.
#define SPINDRIFT_QUALITY_LOW 0
#define SPINDRIFT_QUALITY_MEDIUM 1
#define SPINDRIFT_QUALITY_HIGH 2

// The host's camera, and a rectangle of one of its framebuffers. Matrices are by columns.
typedef struct SpindriftView {
  uint32_t size;
  int32_t depth_zero_to_one;  // 1 if the projection is for glClipControl(..., GL_ZERO_TO_ONE).
  double position[3];
  float view[16];  // Its translation is not read.
  float projection[16];
  uint32_t framebuffer;
  int32_t x;
  int32_t y;
  int32_t width;
  int32_t height;
  int32_t encoding;     // SRGB is for display, and LINEAR for a float target that you tone-map.
  int32_t keep_nearer;  // 1 leaves the pixels whose depth is nearer.
  uint32_t unused;
} SpindriftView;

typedef struct SpindriftLook {
  uint32_t size;
  uint32_t unused;
  double sun_azimuth;
  double sun_elevation;
  double cloud_cover;
  double visibility_km;
  double water_colour[3];
  double clarity;
  double exposure;  // Stops.
  double bloom;
} SpindriftLook;

void spindrift_view_init(SpindriftView* view, uint32_t size);
void spindrift_look_init(SpindriftLook* look, uint32_t size);
SpindriftStatus spindrift_look_preset(const char* name, SpindriftLook* look, uint32_t size,
                                      SpindriftError* error);
SpindriftStatus spindrift_renderer_create(const SpindriftDevice* device, int32_t quality,
                                          SpindriftRenderer** renderer, SpindriftError* error);
void spindrift_renderer_destroy(SpindriftRenderer* renderer);
// Writes colour and depth. `wake` may be null.
SpindriftStatus spindrift_renderer_draw(SpindriftRenderer* renderer, const SpindriftOcean* ocean,
                                        const SpindriftWake* wake, const SpindriftView* view,
                                        const SpindriftLook* look, SpindriftError* error);

// GL. Lets the host's own shaders sample displacement, normals and foam.
typedef struct SpindriftSampler SpindriftSampler;

SpindriftStatus spindrift_sampler_create(const SpindriftDevice* device, SpindriftSampler** sampler,
                                         SpindriftError* error);
void spindrift_sampler_destroy(SpindriftSampler* sampler);
// Text to put after the #version line. It lasts as long as the sampler.
SpindriftStatus spindrift_sampler_glsl(const SpindriftSampler* sampler, const char** glsl,
                                       SpindriftError* error);
// Sets the program's uniforms, for places in metres from the origin, and binds four texture units.
// `wake` may be null.
SpindriftStatus spindrift_sampler_bind(SpindriftSampler* sampler, uint32_t gl_program,
                                       const SpindriftOcean* ocean, const SpindriftWake* wake,
                                       double origin_x, double origin_z, uint32_t first_unit,
                                       SpindriftError* error);

#ifdef __cplusplus
}
#endif

#endif
