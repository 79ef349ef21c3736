/* The C interface of inertia: the mass, centre of mass and inertia tensor of meshes and primitives.
 * It needs C99 or C++, and the flags of `pkg-config --cflags --libs inertia-c`.
 *
 * - Results are in SI units. Matrices are stored by rows.
 * - A function that can fail returns INERTIA_OK or a code. If it fails, it leaves its output as it
 *   was, and puts the cause in `error`, which may be NULL. Nothing throws, prints or exits.
 * - The library keeps no pointer after a call, and hands out nothing that has to be freed.
 * - Any number of threads may call it at once, each with its own outputs.
 * - A struct that begins with `struct_size` may gain fields at its end, for which 0 will mean what
 *   happens now. Fill it with zeros and set that field to its sizeof. The
 *   other structs never change, and neither does the value of a constant.
 */
#ifndef INERTIA_INERTIA_H
#define INERTIA_INERTIA_H

/* NOLINTBEGIN(modernize-*,readability-identifier-naming,readability-enum-initial-value): it is C.
 */

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Later versions may add codes, so take any other than INERTIA_OK for a failure. */
typedef int32_t inertia_code;
enum {
  INERTIA_OK = 0,
  INERTIA_ERROR_INVALID_ARGUMENT = 1, /* An argument or option makes no sense. */
  INERTIA_ERROR_UNSUPPORTED = 2,      /* A field or flag of a later version is set. */
  INERTIA_ERROR_MALFORMED = 3,        /* A bad index, or a coordinate that is not finite. */
  INERTIA_ERROR_OUT_OF_RANGE = 4,     /* A size, count or result is past a limit. */
  INERTIA_ERROR_NO_VOLUME = 5,        /* The mesh is empty, or has only sheets. */
  /* INERTIA_REPAIR mends these three. */
  INERTIA_ERROR_NOT_CLOSED = 6,      /* A hole, a crack or a flipped triangle. */
  INERTIA_ERROR_INSIDE_OUT = 7,      /* A shell faces inward, and is no cavity. */
  INERTIA_ERROR_DUPLICATE_FACES = 8, /* A solid has its faces once for each side, or twice. */
  INERTIA_ERROR_IMPOSSIBLE_BODY = 9, /* No real body has these values. */
  INERTIA_ERROR_OUT_OF_MEMORY = 10,
  INERTIA_ERROR_INTERNAL = 11 /* A fault of the library. */
};

typedef struct inertia_error {
  /* For people, in UTF-8, and ended by a zero. Empty after a success. The wording may change. */
  char message[512];
} inertia_error;

/* Of any length but zero. No turn is {1, 0, 0, 0}. */
typedef struct inertia_quaternion {
  double w, x, y, z;
} inertia_quaternion;

typedef struct inertia_box {
  double min[3];
  double max[3];
} inertia_box;

typedef struct inertia_body {
  double mass;
  double center_of_mass[3];
  /* About the centre of mass. Off the diagonal, Ixy is minus the integral of x y dm. */
  double inertia[9];
} inertia_body;

/* An inertia tensor as axes * diag(moments) * transpose(axes). */
typedef struct inertia_principal {
  double moments[3];           /* Ascending. */
  double axes[9];              /* A rotation, with the axes as its columns. */
  inertia_quaternion rotation; /* The same, with w >= 0. */
} inertia_principal;

enum { INERTIA_FLOAT32 = 1, INERTIA_FLOAT64 = 2 };
/* With INERTIA_NO_INDICES, each three vertices in a row are a triangle. */
enum { INERTIA_UINT16 = 3, INERTIA_UINT32 = 4, INERTIA_NO_INDICES = 5 };

/* Triangles in the caller's memory, at any alignment. They run counter-clockwise when seen from
 * outside. Vertices at equal positions count as one, and those that no triangle uses are not read.
 */
typedef struct inertia_mesh {
  size_t struct_size;
  int32_t vertex_type;  /* INERTIA_FLOAT32 or INERTIA_FLOAT64. */
  int32_t index_type;   /* INERTIA_UINT16, INERTIA_UINT32 or INERTIA_NO_INDICES. */
  const void* vertices; /* The first x, which y and z follow. */
  size_t vertex_count;
  size_t vertex_stride;   /* Bytes from one vertex to the next; 0 if there is no gap. */
  const void* indices;    /* They count from 0. */
  size_t index_count;     /* Three for each triangle. */
  size_t triangle_stride; /* Bytes from one triangle to the next; 0 if there is no gap. */
} inertia_mesh;

/* Something that was wrong with a mesh but did not stop the work. The library fills it in. */
typedef struct inertia_finding {
  size_t struct_size;
  const char* code;    /* For programs: "holes". Codes keep their meaning, and more may come. */
  const char* message; /* For people. */
  size_t count;        /* How many defects it stands for; 0 where there is nothing to count. */
  const inertia_box* places; /* Where the largest few are, from the largest down. */
  size_t place_count;
  double size;   /* How many metres the largest is across; -1 if that is not known. */
  double effect; /* How far they could move the result, as relative_error does; or -1. */
} inertia_finding;

/* Called on the caller's thread, once for each finding, before a call returns INERTIA_OK. `finding`
 * and what it points to last until this returns, which it must. It may call the library. */
typedef void (*inertia_finding_callback)(const inertia_finding* finding, void* context);

enum {
  /* Weld, drop copies, orient, close holes and count overlaps once. This copies the mesh. */
  INERTIA_REPAIR = 1,
  /* Round the integral correctly and, with INERTIA_REPAIR, test a large mesh for intersections. */
  INERTIA_EXACT_ARITHMETIC = 2
};

enum {
  INERTIA_UNIT_METRE = 0,
  INERTIA_UNIT_CENTIMETRE = 1,
  INERTIA_UNIT_MILLIMETRE = 2,
  INERTIA_UNIT_MICROMETRE = 3,
  INERTIA_UNIT_INCH = 4,
  INERTIA_UNIT_FOOT = 5
};

typedef struct inertia_options {
  size_t struct_size;
  uint64_t flags;   /* INERTIA_REPAIR, INERTIA_EXACT_ARITHMETIC. */
  int32_t units;    /* Of the coordinates or dimensions. */
  uint32_t threads; /* At most so many; 0 is one for each core. It never changes the result. */
  /* NULL, or three factors for a mesh, applied after the unit. A negative one mirrors. */
  const double* scale;
  inertia_finding_callback on_finding; /* May be NULL. */
  void* context;                       /* Passed to it. */
  /* At most one of these two, in kg/m^3 or kg. With neither, the density is 1000. */
  double density;
  double mass;
  /* With INERTIA_REPAIR: rays refine the result towards this error limit; 0 means 1e-3. What was
   * guessed may still leave relative_error above it. */
  double max_error;
} inertia_options;

enum {
  INERTIA_STATUS_EXACT = 0,    /* A sound solid as given. */
  INERTIA_STATUS_REPAIRED = 1, /* A repair with one possible outcome was needed. */
  INERTIA_STATUS_ESTIMATED = 2 /* Something had to be guessed or sampled. */
};

enum {
  /* Neither a density nor a mass was given. */
  INERTIA_DENSITY_ASSUMED = 1,
  /* Only without INERTIA_REPAIR: the boxes of some shells overlap. If the shells do too, what they
   * share counts twice, beyond relative_error. So it does, unannounced, where one crosses itself.
   */
  INERTIA_SHELLS_MAY_OVERLAP = 2
};

/* In the axes of the mesh or the primitive. The caller sets `struct_size`. */
typedef struct inertia_result {
  size_t struct_size;
  size_t finding_count;
  int32_t status;
  uint32_t notes; /* INERTIA_DENSITY_ASSUMED, INERTIA_SHELLS_MAY_OVERLAP; more may come. */
  inertia_body body;
  inertia_principal principal;
  /* A limit on the relative error of the volume, the mass, the centre and the tensor. */
  double relative_error;
  /* Where repairs had to estimate: the lowest and the highest plausible mass. Else both are it. */
  double mass_range[2];
  double volume;
  double surface_area;
  double density; /* 0 for a thin primitive. */
} inertia_result;

/* The library's version, such as "0.1.0". */
const char* inertia_version(void);

/* Such as "not_closed", or "unknown". Never NULL. */
const char* inertia_code_name(inertia_code code);

/* `options` may be NULL, here and below. */
inertia_code inertia_analyze(const inertia_mesh* mesh, const inertia_options* options,
                             inertia_result* result, inertia_error* error);

/* A shape in closed form, with its box centred on the origin and its axis along z. The dimensions
 * are in the order of docs/primitives.md: "box" takes x, y, z; "sphere" a radius; "cylinder",
 * "cone" and "capsule" a radius and a height. `options->scale` must be NULL. */
inertia_code inertia_primitive(const char* shape, const double* dimensions, size_t dimension_count,
                               const inertia_options* options, inertia_result* result,
                               inertia_error* error);

/* The kg/m^3 of a material of the built-in table, such as "steel". */
inertia_code inertia_material_density(const char* material, double* density, inertia_error* error);

/* In the functions below, the output may be one of the inputs. */

/* Two bodies in one frame as one; what they share counts twice. Either may be all zeros, to begin a
 * sum. */
inertia_code inertia_body_add(const inertia_body* a, const inertia_body* b, inertia_body* sum,
                              inertia_error* error);

inertia_code inertia_body_subtract(const inertia_body* whole, const inertia_body* part,
                                   inertia_body* rest, inertia_error* error);

/* Turns the body about the frame's origin, then shifts it by `position`. Either may be NULL. */
inertia_code inertia_body_move(const inertia_body* body, const double position[3],
                               const inertia_quaternion* rotation, inertia_body* moved,
                               inertia_error* error);

/* Stretches the body about the frame's origin, at the same density. */
inertia_code inertia_body_scale(const inertia_body* body, const double factors[3],
                                inertia_body* scaled, inertia_error* error);

inertia_code inertia_body_principal(const inertia_body* body, inertia_principal* principal,
                                    inertia_error* error);

/* The tensor about `point`, in the same axes. */
inertia_code inertia_body_inertia_about(const inertia_body* body, const double point[3],
                                        double tensor[9], inertia_error* error);

#ifdef __cplusplus
}
#endif

/* NOLINTEND(modernize-*,readability-identifier-naming,readability-enum-initial-value) */

#endif
