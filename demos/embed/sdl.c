// A host in C99 on SDL2, through the shared library. Escape closes it.

#include <SDL.h>
#include <spindrift.h>
#include <stdio.h>

static SpindriftGlFunction load_gl(const char* name) {
  // C has no cast from a pointer to data to a pointer to a function.
  const union {
    void* data;
    SpindriftGlFunction function;
  } found = {SDL_GL_GetProcAddress(name)};
  return found.function;
}

// It gets the message of each call that fails, so none below asks for a SpindriftError.
static void print_line(void* stream, int32_t level, const char* message) {
  fputs(level == SPINDRIFT_LOG_ERROR ? "Error: " : "", stream);
  fputs(message, stream);
  fputc('\n', stream);
}

// Level and 10 m up, looking along -z, with no far plane.
static SpindriftView view_from(SDL_Window* window) {
  const float focal_length = 2;
  const float near_plane = 0.5F;
  SpindriftView view;
  spindrift_view_init(&view, sizeof view);
  SDL_GL_GetDrawableSize(window, &view.width, &view.height);
  view.position[1] = 10;
  view.projection[0] = focal_length * (float)view.height / (float)view.width;
  view.projection[5] = focal_length;
  view.projection[9] = -0.3F;  // Shifts the lens, to show more sea than sky.
  view.projection[10] = view.projection[11] = -1;
  view.projection[14] = -2 * near_plane;
  return view;
}

static int is_closed(void) {
  SDL_Event event;
  while (SDL_PollEvent(&event)) {
    if (event.type == SDL_QUIT ||
        (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE)) {
      return 1;
    }
  }
  return 0;
}

static int show_ocean(SDL_Window* window) {
  SpindriftDeviceOptions options;
  spindrift_device_options_init(&options, sizeof options);
  options.gl_loader = load_gl;
  options.log = print_line;
  options.log_user = stderr;

  SpindriftSeaSettings settings;
  spindrift_sea_settings_init(&settings, sizeof settings);
  settings.wind_speed = 14;
  settings.resolution = 256;

  SpindriftDevice* device = NULL;
  SpindriftOcean* ocean = NULL;
  SpindriftRenderer* renderer = NULL;
  int failed = spindrift_device_create(&options, &device, NULL) ||
               spindrift_ocean_create(device, &settings, NULL, &ocean, NULL) ||
               spindrift_renderer_create(device, SPINDRIFT_QUALITY_AUTO, &renderer, NULL);
  while (!failed && !is_closed()) {
    const SpindriftView view = view_from(window);
    failed = spindrift_ocean_update(ocean, SDL_GetTicks() / 1000.0, NULL) ||
             spindrift_renderer_draw(renderer, ocean, NULL, &view, NULL, NULL);
    SDL_GL_SwapWindow(window);
  }
  spindrift_renderer_destroy(renderer);
  spindrift_ocean_destroy(ocean);
  spindrift_device_destroy(device);
  return failed;
}

int main(void) {
  SDL_Init(SDL_INIT_VIDEO);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 4);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 5);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
  SDL_Window* window =
      SDL_CreateWindow("Ocean in C", SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED, 960, 540,
                       SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE);
  SDL_GLContext context = window != NULL ? SDL_GL_CreateContext(window) : NULL;
  if (context == NULL) {
    print_line(stderr, SPINDRIFT_LOG_ERROR, SDL_GetError());
    return 1;
  }
  SDL_GL_SetSwapInterval(1);
  const int failed = show_ocean(window);
  SDL_GL_DeleteContext(context);
  SDL_DestroyWindow(window);
  SDL_Quit();
  return failed;
}
