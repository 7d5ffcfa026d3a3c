#include "core/render/render.h"

/* Shares of the picture's shorter side that stay clear. The floor's shade needs room below. */
static const float SIDE_MARGIN = 0.06F, TOP_MARGIN = 0.06F, BOTTOM_MARGIN = 0.09F;

/* The views that are rasterised, in order. */
enum { VIEW_KEY, VIEW_FLOOR, VIEW_PROBES, VIEW_PICTURE };

static const MgBox EMPTY_BOX = {{{FLT_MAX, FLT_MAX, FLT_MAX}}, {{-FLT_MAX, -FLT_MAX, -FLT_MAX}}};

static void enclose(MgBox *box, vec3s point) {
  for (int i = 0; i < 3; i++) {
    box->low.raw[i] = mg_minf(point.raw[i], box->low.raw[i]);
    box->high.raw[i] = mg_maxf(point.raw[i], box->high.raw[i]);
  }
}

static float box_size(const MgBox *box) { return mg_maxf(glms_vec3_max(v3_sub(box->high, box->low)), 1e-15F); }

static vec3s turn(const MgRender *render, vec3s v) {
  return v3(v.x * render->turn_cosine - v.z * render->turn_sine, v.y,
            v.x * render->turn_sine + v.z * render->turn_cosine);
}

static vec3s onto_set(const MgRender *render, vec3s point) {
  const MgBox *box = &render->shot.box;
  return turn(render, v3_scale(v3_sub(point, v3_mix(box->low, box->high, 0.5F)), 1 / box_size(box)));
}

/* Work */

static void pose(void *kernel, size_t first, size_t end) {
  MgSet *set = &((MgRender *)kernel)->set;
  mg_scene_pose(set->scene, first, end, set->positions, set->normals);
}

static void fit_box(void *kernel, size_t first, size_t end) {
  MgRender *render = kernel;
  for (size_t i = first; i < end; i++) enclose(&render->shot.box, render->set.positions[i]);
}

static void place(void *kernel, size_t first, size_t end) {
  MgRender *render = kernel;
  MgSet *set = &render->set;
  for (size_t i = first; i < end; i++) {
    set->positions[i] = onto_set(render, set->positions[i]);
    if (set->normals) set->normals[i] = turn(render, set->normals[i]);
  }
}

static void fit_window(void *kernel, size_t first, size_t end) {
  MgRender *render = kernel;
  for (size_t i = first; i < end; i++) {
    enclose(&render->shot.window, mg_lens_project(&render->picture.camera, render->set.positions[i]));
  }
}

static void list_faces(void *kernel, size_t first, size_t end) {
  MgSet *set = &((MgRender *)kernel)->set;
  mg_scene_faces(set->scene, first, end, set->faces);
}

static void shrink_texture(void *kernel, size_t first, size_t end) {
  MgRender *render = kernel;
  mg_texture_shrink(&render->set.textures[render->texture_count - 1], render->level, first, end);
}

static void project(void *kernel, size_t first, size_t end) {
  mg_raster_project(&((MgRender *)kernel)->raster, first, end);
}

static void reach(void *kernel, size_t first, size_t end) {
  mg_raster_reach(&((MgRender *)kernel)->raster, first, end);
}

static void count(void *kernel, size_t first, size_t end) {
  mg_raster_count(&((MgRender *)kernel)->raster, first, end);
}

static void list(void *kernel, size_t first, size_t end) { mg_raster_list(&((MgRender *)kernel)->raster, first, end); }

static void draw_tiles(void *kernel, size_t first, size_t end) {
  MgRender *render = kernel;
  MgPicture *picture = &render->picture;
  for (size_t tile = first; tile < end; tile++) {
    if (render->view == VIEW_KEY) mg_shadows_cast(&picture->shadows, &render->raster, tile);
    if (render->view == VIEW_FLOOR) mg_floor_cover(&picture->floor, &render->raster, tile);
    if (render->view == VIEW_PROBES) mg_shadows_place(&picture->shadows, &render->raster, tile);
    if (render->view == VIEW_PICTURE) mg_picture_paint(picture, &render->raster, tile);
  }
}

static void blur_floor_rows(void *kernel, size_t first, size_t end) {
  mg_floor_blur(&((MgRender *)kernel)->picture.floor, first, end, false);
}

static void blur_floor_columns(void *kernel, size_t first, size_t end) {
  mg_floor_blur(&((MgRender *)kernel)->picture.floor, first, end, true);
}

static void merge_floor(void *kernel, size_t first, size_t end) {
  mg_floor_merge(&((MgRender *)kernel)->picture.floor, first, end);
}

static void sample_shadows(void *kernel, size_t first, size_t end) {
  mg_shadows_sample(&((MgRender *)kernel)->picture.shadows, first, end);
}

static void smooth_across(void *kernel, size_t first, size_t end) {
  mg_shadows_smooth(&((MgRender *)kernel)->picture.shadows, first, end, false);
}

static void smooth_down(void *kernel, size_t first, size_t end) {
  mg_shadows_smooth(&((MgRender *)kernel)->picture.shadows, first, end, true);
}

/* Steps. Each describes a stage, or leaves it empty to be skipped, and returns false when memory runs out. */

static bool offer(MgStage *stage, void (*work)(void *, size_t, size_t), size_t items, size_t grain, bool parallel) {
  *stage = (MgStage){.work = work, .count = items, .grain = grain, .parallel = parallel};
  return true;
}

static bool begin_pose(MgRender *render, MgStage *stage) {
  MgSet *set = &render->set;
  size_t vertices = set->scene->vertex_count;
  set->positions = mg_alloc(render->heap, vertices, sizeof *set->positions);
  if (!render->shot.measure_only) set->normals = mg_alloc(render->heap, vertices, sizeof *set->normals);
  return set->positions && (set->normals || render->shot.measure_only) && offer(stage, pose, vertices, 512, true);
}

static bool begin_box(MgRender *render, MgStage *stage) {
  if (render->shot.has_box) return true;
  size_t vertices = render->set.scene->vertex_count;
  render->shot.box = vertices > 0 ? EMPTY_BOX : (MgBox){v3_all(0), v3_all(0)};
  return offer(stage, fit_box, vertices, 8192, false);
}

static bool begin_placing(MgRender *render, MgStage *stage) {
  double sine, cosine;
  mg_sincos_degrees(render->shot.yaw, &sine, &cosine);
  render->turn_sine = (float)sine;
  render->turn_cosine = (float)cosine;
  render->set.floor = onto_set(render, render->shot.box.low).y;
  mg_sincos_degrees(render->shot.pitch, &sine, &cosine);
  vec3s down = v3(0, (float)-cosine, (float)sine), back = v3(0, (float)sine, (float)cosine);
  render->picture.camera = (MgLens){v3(1, 0, 0), down, back, true, 1, 0, 0};
  return offer(stage, place, render->set.scene->vertex_count, 4096, true);
}

/* A box that is given must be in the picture whole, wherever the model is. */
static bool begin_window(MgRender *render, MgStage *stage) {
  MgShot *shot = &render->shot;
  size_t vertices = render->set.scene->vertex_count;
  if (shot->has_window) return true;
  shot->window = EMPTY_BOX;
  if (vertices > 0 && (!shot->has_box || shot->measure_only)) return offer(stage, fit_window, vertices, 4096, false);
  for (unsigned corner = 0; corner < 8; corner++) {
    vec3s point;
    for (unsigned i = 0; i < 3; i++) point.raw[i] = (corner >> i & 1U ? shot->box.high : shot->box.low).raw[i];
    enclose(&shot->window, mg_lens_project(&render->picture.camera, onto_set(render, point)));
  }
  return true;
}

/* The window stands on the bottom margin, so models of different shapes share a floor line. */
static void aim_camera(const MgShot *shot, MgLens *camera) {
  float width = (float)shot->width, height = (float)shot->height, shorter = mg_minf(width, height);
  vec3s span = v3_sub(shot->window.high, shot->window.low);
  float room_x = width - 2 * SIDE_MARGIN * shorter, room_y = height - (TOP_MARGIN + BOTTOM_MARGIN) * shorter;
  camera->scale = mg_minf(room_x / mg_maxf(span.x, 0.01F), room_y / mg_maxf(span.y, 0.01F));
  float spare = room_y - span.y * camera->scale;
  camera->center_x = (width - (shot->window.low.x + shot->window.high.x) * camera->scale) / 2;
  camera->center_y = height - BOTTOM_MARGIN * shorter - 0.3F * spare - shot->window.high.y * camera->scale;
}

static bool begin_picture(MgRender *render, MgStage *stage) {
  const MgShot *shot = &render->shot;
  MgPicture *picture = &render->picture;
  MgSet *set = &render->set;
  aim_camera(shot, &picture->camera);
  picture->backdrop = shot->backdrop;
  picture->shade = shot->shade;
  picture->transparent = shot->transparent;
  uint8_t *pixels = mg_alloc(render->heap, (size_t)shot->width * (size_t)shot->height, 4);
  picture->image = (MgImage){shot->width, shot->height, pixels};
  set->faces = mg_alloc(render->heap, set->scene->triangle_count, sizeof *set->faces);
  set->textures = mg_alloc(render->heap, set->scene->image_count, sizeof *set->textures);
  return pixels && set->faces && set->textures && mg_floor_init(&picture->floor, render->heap, set->floor) &&
         mg_shadows_init(&picture->shadows, render->heap, picture->camera, shot->width, shot->height, set->floor) &&
         offer(stage, list_faces, set->scene->triangle_count, 4096, true);
}

/* This step repeats for each level of each texture. */
static bool begin_texture_level(MgRender *render, MgStage *stage) {
  MgSet *set = &render->set;
  while (render->texture_count == 0 || ++render->level >= set->textures[render->texture_count - 1].level_count) {
    if (render->texture_count == set->scene->image_count) return true;
    size_t next = render->texture_count++;
    if (!mg_texture_init(&set->textures[next], render->heap, &set->scene->images[next])) return false;
    render->level = 0;
  }
  render->step--;
  const MgImage *level = &set->textures[render->texture_count - 1].levels[render->level];
  return offer(stage, shrink_texture, (size_t)level->height, 8192 / (size_t)level->width, true);
}

static bool begin_view(MgRender *render, MgStage *stage, size_t view, MgLens lens, int width, int height) {
  render->view = view;
  if (!mg_raster_begin(&render->raster, &render->set, render->heap, lens, width, height)) return false;
  render->raster.sees_backs = view == VIEW_FLOOR; /* a model may be open underneath */
  return offer(stage, project, render->set.scene->vertex_count, 4096, true);
}

static bool begin_key_view(MgRender *render, MgStage *stage) {
  return begin_view(render, stage, VIEW_KEY, render->picture.shadows.key_lens, MG_SHADOW_SIDE, MG_SHADOW_SIDE);
}

static bool begin_floor_view(MgRender *render, MgStage *stage) {
  return begin_view(render, stage, VIEW_FLOOR, render->picture.floor.lens, MG_FLOOR_SIDE, MG_FLOOR_SIDE);
}

static bool begin_probe_view(MgRender *render, MgStage *stage) {
  const MgShadows *shadows = &render->picture.shadows;
  return begin_view(render, stage, VIEW_PROBES, shadows->lens, shadows->width, shadows->height);
}

static bool begin_picture_view(MgRender *render, MgStage *stage) {
  return begin_view(render, stage, VIEW_PICTURE, mg_lens_scaled(render->picture.camera, MG_PIXEL_CELLS),
                    render->shot.width * MG_PIXEL_CELLS, render->shot.height * MG_PIXEL_CELLS);
}

static bool begin_reach(MgRender *render, MgStage *stage) {
  return offer(stage, reach, render->set.scene->triangle_count, 2048, true);
}

static bool begin_count(MgRender *render, MgStage *stage) {
  return offer(stage, count, render->set.scene->triangle_count, 4096, false);
}

static bool begin_list(MgRender *render, MgStage *stage) {
  render->too_crowded = render->raster.overlaps > MG_MAX_OVERLAPS;
  if (render->too_crowded) return true;
  return mg_raster_make_lists(&render->raster, render->heap) &&
         offer(stage, list, render->set.scene->triangle_count, 4096, false);
}

static bool begin_tiles(MgRender *render, MgStage *stage) {
  return offer(stage, draw_tiles, (size_t)render->raster.columns * (size_t)render->raster.rows, 1, true);
}

static bool begin_floor_rows(MgRender *render, MgStage *stage) {
  (void)render;
  return offer(stage, blur_floor_rows, (size_t)MG_FLOOR_LAYERS * MG_FLOOR_SIDE, 32, true);
}

static bool begin_floor_columns(MgRender *render, MgStage *stage) {
  (void)render;
  return offer(stage, blur_floor_columns, (size_t)MG_FLOOR_LAYERS * MG_FLOOR_SIDE, 32, true);
}

static bool begin_floor_merge(MgRender *render, MgStage *stage) {
  (void)render;
  return offer(stage, merge_floor, MG_FLOOR_SIDE, 64, false);
}

static size_t probe_count(const MgRender *render) {
  return (size_t)render->picture.shadows.width * (size_t)render->picture.shadows.height;
}

static bool begin_sampling(MgRender *render, MgStage *stage) {
  return offer(stage, sample_shadows, probe_count(render), 512, true);
}

static bool begin_smoothing_across(MgRender *render, MgStage *stage) {
  return offer(stage, smooth_across, probe_count(render), 2048, true);
}

static bool begin_smoothing_down(MgRender *render, MgStage *stage) {
  return offer(stage, smooth_down, probe_count(render), 2048, true);
}

#define RASTERISE(begin, progress) \
  {begin, 0}, {begin_reach, 0}, {begin_count, 0}, {begin_list, 0}, { begin_tiles, progress }

static const struct {
  bool (*begin)(MgRender *render, MgStage *stage);
  float progress;
} STEPS[] = {
    {begin_pose, 0.01F},
    {begin_box, 0},
    {begin_placing, 0},
    {begin_window, 0},
    {begin_picture, 0.02F},
    {begin_texture_level, 0.04F},
    RASTERISE(begin_key_view, 0.06F),
    RASTERISE(begin_floor_view, 0.08F),
    {begin_floor_rows, 0},
    {begin_floor_columns, 0},
    {begin_floor_merge, 0.09F},
    RASTERISE(begin_probe_view, 0.14F),
    {begin_sampling, 0.27F},
    {begin_smoothing_across, 0.31F},
    {begin_smoothing_down, 0.35F},
    RASTERISE(begin_picture_view, 1),
};

bool mg_render_next(void *kernel, MgStage *stage) {
  MgRender *render = kernel;
  while (!stage->work && render->step < sizeof STEPS / sizeof *STEPS && !render->too_crowded) {
    size_t step = render->step++;
    if (render->shot.measure_only && STEPS[step].begin == begin_picture) break;
    if (!STEPS[step].begin(render, stage)) return false;
    stage->progress = STEPS[step].progress;
  }
  return true;
}

void mg_render_release(void *kernel) {
  MgRender *render = kernel;
  mg_raster_release(&render->raster);
  mg_shadows_release(&render->picture.shadows);
  mg_floor_release(&render->picture.floor);
  mg_image_release(&render->picture.image);
  for (size_t i = 0; i < render->texture_count; i++) mg_texture_release(&render->set.textures[i]);
  mg_free(render->set.textures);
  mg_free(render->set.faces);
  mg_free(render->set.normals);
  mg_free(render->set.positions);
}
