/* The C interface from C99. The expected values are the textbook's, for a box and a tetrahedron. */

#include <inertia/inertia.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

static int failures = 0;
static inertia_error error;

static void check(int holds, const char* what, int line) {
  if (holds) return;
  printf("line %d: %s (%s)\n", line, what, error.message);
  ++failures;
}

#define CHECK(condition) check(condition, #condition, __LINE__)
#define SUCCEEDS(call) CHECK((call) == INERTIA_OK && error.message[0] == '\0')
#define FAILS(call, code, words) CHECK((call) == (code) && strstr(error.message, words) != NULL)

static int is_near(double got, double want) { return fabs(got - want) <= 1e-12 * (1 + fabs(want)); }

static int are_near(const double* got, const double* want, int count) {
  while (count-- > 0) {
    if (!is_near(got[count], want[count])) return 0;
  }
  return 1;
}

static int is_body(const inertia_body* got, const inertia_body* want) {
  return is_near(got->mass, want->mass) && are_near(got->center_of_mass, want->center_of_mass, 3) &&
         are_near(got->inertia, want->inertia, 9);
}

/* With legs a, b, c: Ixx = 3 m (b^2 + c^2) / 80 and Ixy = m a b / 80. Its volume is 1. */
static const float corners[4][5] = {
    {0, 0, 0, 9, 9}, {1, 0, 0, 9, 9}, {0, 2, 0, 9, 9}, {0, 0, 3, 9, 9}};
static const uint16_t faces[24] = {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3, /* and their backs */
                                   0, 1, 2, 0, 3, 1, 0, 2, 3, 1, 3, 2};
static const inertia_body tetrahedron = {80, {0.25, 0.5, 0.75}, {39, 2, 3, 2, 30, 6, 3, 6, 15}};

static inertia_mesh mesh_of(size_t first_face, size_t face_count) {
  const inertia_mesh mesh = {.struct_size = sizeof mesh,
                             .vertex_type = INERTIA_FLOAT32,
                             .index_type = INERTIA_UINT16,
                             .vertices = corners,
                             .vertex_count = 4,
                             .vertex_stride = sizeof corners[0],
                             .indices = faces + 3 * first_face,
                             .index_count = 3 * face_count};
  return mesh;
}

static void weighs_a_mesh(void) {
  inertia_mesh mesh = mesh_of(0, 4);
  inertia_options options = {.struct_size = sizeof options, .density = 80};
  inertia_result result = {sizeof result};
  SUCCEEDS(inertia_analyze(&mesh, &options, &result, &error));
  CHECK(is_body(&result.body, &tetrahedron) && is_near(result.volume, 1));
  CHECK(is_near(result.surface_area, 9) && result.density == 80);
  CHECK(result.status == INERTIA_STATUS_EXACT && result.notes == 0 && result.finding_count == 0);
  CHECK(result.relative_error > 0 && result.relative_error < 1e-12);
  CHECK(is_near(result.mass_range[0], 80) && is_near(result.mass_range[1], 80));

  double soup[12][3];
  for (int i = 0; i < 36; ++i) soup[i / 3][i % 3] = 1000.0 * corners[faces[i / 3]][i % 3];
  mesh = (inertia_mesh){sizeof mesh, INERTIA_FLOAT64, INERTIA_NO_INDICES, soup, 12};
  options = (inertia_options){.struct_size = sizeof options,
                              .flags = INERTIA_EXACT_ARITHMETIC,
                              .units = INERTIA_UNIT_MILLIMETRE,
                              .scale = (double[]){-1, 1, 1},
                              .mass = 80};
  SUCCEEDS(inertia_analyze(&mesh, &options, &result, &error));
  CHECK(is_body(&result.body,
                &(inertia_body){80, {-0.25, 0.5, 0.75}, {39, -2, -3, -2, 30, 6, -3, 6, 15}}));

  CHECK(inertia_analyze(&mesh, NULL, &result, NULL) == INERTIA_OK);
  CHECK(is_near(result.body.mass, 1e12) && result.notes == INERTIA_DENSITY_ASSUMED);
}

static void expect_finding(const inertia_finding* finding, void* context) {
  const char** code = (const char**)context;
  CHECK(*code != NULL && strcmp(finding->code, *code) == 0);
  CHECK(finding->struct_size == sizeof *finding && strlen(finding->message) > 10);
  CHECK(finding->count > 0 && finding->place_count > 0 && finding->size == 3);
  CHECK(finding->places[0].min[2] == 0 && finding->places[0].max[2] == 3);
  *code = NULL;
}

static void repairs(inertia_mesh mesh, inertia_code fault, const char* code) {
  inertia_result result = {.struct_size = sizeof result, .volume = -7};
  CHECK(inertia_analyze(&mesh, NULL, &result, &error) == fault && error.message[0] != '\0');
  CHECK(result.volume == -7);
  const inertia_options options = {.struct_size = sizeof options,
                                   .flags = INERTIA_REPAIR,
                                   .on_finding = expect_finding,
                                   .context = (void*)&code,
                                   .density = 80};
  SUCCEEDS(inertia_analyze(&mesh, &options, &result, &error));
  CHECK(is_body(&result.body, &tetrahedron) && result.status == INERTIA_STATUS_REPAIRED);
  CHECK(result.finding_count == 1 && code == NULL);
}

static void refuses_bad_arguments(void) {
  const inertia_code invalid = INERTIA_ERROR_INVALID_ARGUMENT;
  inertia_mesh mesh = mesh_of(0, 4);
  inertia_result result = {0};
  FAILS(inertia_analyze(&mesh, NULL, &result, &error), invalid, "struct_size of `result` is 0");
  result.struct_size = sizeof result;
  FAILS(inertia_analyze(NULL, NULL, &result, &error), invalid, "`mesh` is null");
  FAILS(inertia_analyze(&mesh, NULL, NULL, &error), invalid, "`result` is null");
#define WITH(...)                                                                                 \
  inertia_analyze(&mesh, &(inertia_options){.struct_size = sizeof(inertia_options), __VA_ARGS__}, \
                  &result, &error)
  FAILS(WITH(.density = 1, .mass = 1), invalid, "not both");
  FAILS(WITH(.density = NAN), invalid, "density");
  FAILS(WITH(.mass = -1), invalid, "mass");
  FAILS(WITH(.units = 6), invalid, "`units` is 6");
  FAILS(WITH(.max_error = -1), invalid, "max_error");
  FAILS(WITH(.scale = (double[]){0, 0, 0}), invalid, "scale");
  FAILS(WITH(.flags = 4), INERTIA_ERROR_UNSUPPORTED, "flags");
  mesh.vertex_count = 3;
  FAILS(WITH(.threads = 1), INERTIA_ERROR_MALFORMED, "index 3, but there are 3 vertices");
  mesh.vertex_count = SIZE_MAX;
  FAILS(WITH(.threads = 1), INERTIA_ERROR_OUT_OF_RANGE, "too large");
  mesh = mesh_of(0, 1);
  FAILS(WITH(.flags = INERTIA_REPAIR), INERTIA_ERROR_NO_VOLUME, "sheets");
  mesh.index_type = INERTIA_FLOAT32;
  FAILS(WITH(.threads = 1), invalid, "index_type");
  mesh.vertex_type = 0;
  FAILS(WITH(.threads = 1), invalid, "vertex_type");
  CHECK(strcmp(inertia_code_name(INERTIA_ERROR_NOT_CLOSED), "not_closed") == 0);
  CHECK(strcmp(inertia_code_name(-1), inertia_code_name(99)) == 0);
}

static void serves_a_later_header(void) {
  const inertia_mesh mesh = mesh_of(0, 4);
  struct {
    inertia_options known;
    double later;
  } options = {{.struct_size = sizeof options, .density = 80}, 0};
  struct {
    inertia_result known;
    double later;
  } result = {{sizeof result}, 5};
  SUCCEEDS(inertia_analyze(&mesh, &options.known, &result.known, &error));
  CHECK(is_body(&result.known.body, &tetrahedron) && result.later == 0);
  CHECK(result.known.struct_size == sizeof result);
  options.later = 1;
  FAILS(inertia_analyze(&mesh, &options.known, &result.known, &error), INERTIA_ERROR_UNSUPPORTED,
        inertia_version());
}

static void weighs_primitives(void) {
  const double pi = acos(-1);
  inertia_options options = {.struct_size = sizeof options, .units = INERTIA_UNIT_CENTIMETRE};
  inertia_result result = {sizeof result};
  SUCCEEDS(inertia_material_density("Steel", &options.density, &error));
  SUCCEEDS(inertia_primitive("tube", (double[]){20, 10, 300}, 3, &options, &result, &error));
  CHECK(is_near(result.volume, 0.09 * pi) && is_near(result.body.mass, 7850 * 0.09 * pi));
  CHECK(is_near(result.body.inertia[8], result.body.mass * 0.025));
  CHECK(is_near(result.surface_area, 1.86 * pi) && result.density == 7850);

  const inertia_code invalid = INERTIA_ERROR_INVALID_ARGUMENT;
  const double length = 200;
  FAILS(inertia_primitive("rod", &length, 1, &options, &result, &error), invalid, "needs a mass");
  options.density = 0;
  options.mass = 3;
  SUCCEEDS(inertia_primitive("rod", &length, 1, &options, &result, &error));
  CHECK(is_body(&result.body, &(inertia_body){3, {0}, {1, 0, 0, 0, 1, 0, 0, 0, 0}}));
  FAILS(inertia_primitive("box", &length, 1, NULL, &result, &error), invalid, "takes 3 numbers");
  FAILS(inertia_primitive("spere", &length, 1, NULL, &result, &error), invalid, "'sphere'");
  options.scale = (double[]){2, 2, 2};
  FAILS(inertia_primitive("sphere", &length, 1, &options, &result, &error), invalid, "scale");

  /* Wherever the message is cut, no half of a two-byte letter is left at its end. */
  char name[1002] = "x";
  for (int i = 1; i < 1001; ++i) name[i] = i % 2 == 1 ? '\xc3' : '\xa9';
  for (int start = 0; start < 2; ++start) {
    FAILS(inertia_primitive(name + start, &length, 1, NULL, &result, &error), invalid,
          "unknown shape");
    CHECK(error.message[strlen(error.message) - 1] != '\xc3');
  }
}

static void moves_and_adds_bodies(void) {
  /* A box of 1 by 2 by 3, and two of them side by side: one of 2 by 2 by 3. */
  const inertia_body box = {12, {0}, {13, 0, 0, 0, 10, 0, 0, 0, 5}};
  const inertia_body pair = {24, {0.5, 0, 0}, {26, 0, 0, 0, 26, 0, 0, 0, 16}};
  inertia_body sum = {0};
  inertia_body part;
  SUCCEEDS(inertia_body_move(&box, (double[]){1, 0, 0}, NULL, &part, &error));
  SUCCEEDS(inertia_body_add(&sum, &box, &sum, &error));
  SUCCEEDS(inertia_body_add(&sum, &part, &sum, &error));
  CHECK(is_body(&sum, &pair));
  SUCCEEDS(inertia_body_subtract(&sum, &part, &sum, &error));
  CHECK(is_body(&sum, &box));
  FAILS(inertia_body_subtract(&box, &pair, &sum, &error), INERTIA_ERROR_IMPOSSIBLE_BODY, "mass");
  SUCCEEDS(inertia_body_scale(&box, (double[]){2, 1, 1}, &part, &error));
  CHECK(is_near(part.mass, 24) && are_near(part.inertia, pair.inertia, 9));

  /* A quarter turn about z takes x to y, and y to -x. */
  SUCCEEDS(inertia_body_move(&tetrahedron, (double[]){0, 0, 1}, &(inertia_quaternion){1, 0, 0, 1},
                             &part, &error));
  CHECK(
      is_body(&part, &(inertia_body){80, {-0.5, 0.25, 1.75}, {30, -2, -6, -2, 39, 3, -6, 3, 15}}));
  FAILS(inertia_body_move(&box, NULL, &(inertia_quaternion){0}, &part, &error),
        INERTIA_ERROR_INVALID_ARGUMENT, "quaternion");

  double tensor[9];
  SUCCEEDS(inertia_body_inertia_about(&box, (double[]){1, 2, 0}, tensor, &error));
  CHECK(are_near(tensor, (double[]){61, -24, 0, -24, 22, 0, 0, 0, 65}, 9));
  part = (inertia_body){1, {0}, {1, 0, 0, 0, 1, 0, 0, 0, 3}};
  CHECK(inertia_body_add(&box, &part, &sum, &error) == INERTIA_ERROR_IMPOSSIBLE_BODY);
}

static void finds_principal_axes(void) {
  inertia_principal p;
  SUCCEEDS(inertia_body_principal(&tetrahedron, &p, &error));
  CHECK(p.moments[0] < p.moments[1] && p.moments[1] < p.moments[2]);
  for (int i = 0; i < 9; ++i) {
    double entry = 0;
    for (int k = 0; k < 3; ++k)
      entry += p.axes[i / 3 * 3 + k] * p.moments[k] * p.axes[i % 3 * 3 + k];
    CHECK(is_near(entry, tetrahedron.inertia[i]));
  }
  const inertia_body diagonal = {
      80, {0}, {p.moments[0], 0, 0, 0, p.moments[1], 0, 0, 0, p.moments[2]}};
  inertia_body turned;
  SUCCEEDS(inertia_body_move(&diagonal, tetrahedron.center_of_mass, &p.rotation, &turned, &error));
  CHECK(is_body(&turned, &tetrahedron));
}

int main(void) {
  weighs_a_mesh();
  repairs(mesh_of(0, 3), INERTIA_ERROR_NOT_CLOSED, "holes");
  repairs(mesh_of(4, 4), INERTIA_ERROR_INSIDE_OUT, "inside_out");
  repairs(mesh_of(0, 8), INERTIA_ERROR_DUPLICATE_FACES, "duplicate_faces");
  refuses_bad_arguments();
  serves_a_later_header();
  weighs_primitives();
  moves_and_adds_bodies();
  finds_principal_axes();
  printf("%d checks failed\n", failures);
  return failures == 0 ? 0 : 1;
}
