/* The part of EGL and OpenGL ES 3.0 that is used, declared here so that the module builds without their headers. */
#ifndef MG_GPU_API_H
#define MG_GPU_API_H

#include "core/base/platform.h"

#ifdef _WIN32
#define MG_GL_CALL __stdcall
#else
#define MG_GL_CALL
#endif

enum {
  EGL_SURFACE_TYPE = 0x3033,
  EGL_NONE = 0x3038,
  EGL_RENDERABLE_TYPE = 0x3040,
  EGL_DRAW = 0x3059,
  EGL_READ = 0x305A,
  EGL_CONTEXT_CLIENT_VERSION = 0x3098,
  EGL_OPENGL_ES_API = 0x30A0,
  EGL_OPENGL_ES3_BIT = 0x0040,
  EGL_PLATFORM_DEVICE_EXT = 0x313F,
  EGL_PLATFORM_SURFACELESS_MESA = 0x31DD,

  GL_TRIANGLES = 0x0004,
  GL_MAX_TEXTURE_SIZE = 0x0D33,
  GL_TEXTURE_2D = 0x0DE1,
  GL_SHORT = 0x1402,
  GL_INT = 0x1404,
  GL_RENDERER = 0x1F01,
  GL_NEAREST = 0x2600,
  GL_TEXTURE_MAG_FILTER = 0x2800,
  GL_TEXTURE_MIN_FILTER = 0x2801,
  GL_R32I = 0x8235,
  GL_TEXTURE0 = 0x84C0,
  GL_FRAGMENT_SHADER = 0x8B30,
  GL_VERTEX_SHADER = 0x8B31,
  GL_LINK_STATUS = 0x8B82,
  GL_COLOR_ATTACHMENT0 = 0x8CE0,
  GL_FRAMEBUFFER = 0x8D40,
  GL_RGBA16I = 0x8D88,
  GL_RED_INTEGER = 0x8D94,
  GL_RGBA_INTEGER = 0x8D99,
};

/* Each list gives a function's result, its name without the prefix, and its parameters. */

#define MG_EGL_FUNCTIONS(F)                                             \
  F(MgFunction, GetProcAddress, (const char *))                         \
  F(void *, GetDisplay, (void *))                                       \
  F(unsigned, Initialize, (void *, int *, int *))                       \
  F(unsigned, BindAPI, (unsigned))                                      \
  F(unsigned, QueryAPI, (void))                                         \
  F(unsigned, ChooseConfig, (void *, const int *, void **, int, int *)) \
  F(void *, CreateContext, (void *, void *, void *, const int *))       \
  F(unsigned, DestroyContext, (void *, void *))                         \
  F(unsigned, MakeCurrent, (void *, void *, void *, void *))            \
  F(void *, GetCurrentDisplay, (void))                                  \
  F(void *, GetCurrentContext, (void))                                  \
  F(void *, GetCurrentSurface, (int))

/* These may be absent. */
#define MG_EGL_EXTENSIONS(F)                                        \
  F(void *, GetPlatformDisplayEXT, (unsigned, void *, const int *)) \
  F(unsigned, QueryDevicesEXT, (int, void **, int *))

#define MG_GL_FUNCTIONS(F)                                                                      \
  F(const char *, GetString, (unsigned))                                                        \
  F(void, GetIntegerv, (unsigned, int *))                                                       \
  F(unsigned, GetError, (void))                                                                 \
  F(unsigned, CreateShader, (unsigned))                                                         \
  F(void, ShaderSource, (unsigned, int, const char *const *, const int *))                      \
  F(void, CompileShader, (unsigned))                                                            \
  F(void, DeleteShader, (unsigned))                                                             \
  F(unsigned, CreateProgram, (void))                                                            \
  F(void, AttachShader, (unsigned, unsigned))                                                   \
  F(void, LinkProgram, (unsigned))                                                              \
  F(void, GetProgramiv, (unsigned, unsigned, int *))                                            \
  F(void, UseProgram, (unsigned))                                                               \
  F(int, GetUniformLocation, (unsigned, const char *))                                          \
  F(void, Uniform1i, (int, int))                                                                \
  F(void, Uniform4iv, (int, int, const int *))                                                  \
  F(void, GenTextures, (int, unsigned *))                                                       \
  F(void, DeleteTextures, (int, const unsigned *))                                              \
  F(void, ActiveTexture, (unsigned))                                                            \
  F(void, BindTexture, (unsigned, unsigned))                                                    \
  F(void, TexParameteri, (unsigned, unsigned, int))                                             \
  F(void, TexStorage2D, (unsigned, int, unsigned, int, int))                                    \
  F(void, TexSubImage2D, (unsigned, int, int, int, int, int, unsigned, unsigned, const void *)) \
  F(void, GenFramebuffers, (int, unsigned *))                                                   \
  F(void, DeleteFramebuffers, (int, const unsigned *))                                          \
  F(void, BindFramebuffer, (unsigned, unsigned))                                                \
  F(void, FramebufferTexture2D, (unsigned, unsigned, unsigned, unsigned, int))                  \
  F(void, Viewport, (int, int, int, int))                                                       \
  F(void, DrawArrays, (unsigned, int, int))                                                     \
  F(void, Flush, (void))                                                                        \
  F(void, ReadPixels, (int, int, int, int, unsigned, unsigned, void *))

/* NOLINTNEXTLINE(bugprone-macro-parentheses): the arguments are parts of a declaration. */
#define MG_GL_POINTER(result, name, parameters) result(MG_GL_CALL *name) parameters;

typedef struct {
  MG_EGL_FUNCTIONS(MG_GL_POINTER)
  MG_EGL_EXTENSIONS(MG_GL_POINTER)
} MgEgl;

typedef struct {
  MG_GL_FUNCTIONS(MG_GL_POINTER)
} MgGl;

#endif
