// From polygons whose corners each have their own attributes to vertices and triangles. In a mesh
// of one material the first vertices are the file's points, in their order.
#include "formats/fbx/attributes.h"
#include "formats/fbx/faces.h"
#include "formats/fbx/polygons.h"

// The tip of a cone has as many normals as faces, and is not worth searching through.
enum { MOST_COMPARED = 16 };

#define PATIENCE 50000000

typedef struct looks {
    sn_vec3 normal;
    float uv[2];
    uint8_t color[4];
} looks;

typedef struct vertex {
    looks looks;
    int32_t earlier; // of the same point, or SN_NONE
} vertex;

typedef struct surface {
    sn_fbx_building *b;
    sn_fbx_faces faces;
    sn_fbx_attribute normals, uvs, colors;
    sn_fbx_look look;
    bool has_uvs;
    uint8_t linear[256]; // of each level of sRGB
    vertex *vertices;
    int32_t *latest; // each point's vertex, or SN_NONE
    sn_fbx_rim *rim;
    sn_mesh_part *part;
} surface;

static void tabulate_colors(surface *s) {
    for (int i = 0; s->colors.count > 0 && i < 256; i++) {
        const double level = i / 255.0, base = (level + 0.055) / 1.055;
        const double light =
            level <= 0.04045 ? level / 12.92 : base * base * sn_fbx_power(base, 0.4);
        s->linear[i] = (uint8_t)sn_round(255 * light);
    }
}

static uint8_t level_of(double share) {
    return (uint8_t)sn_round(255 * sn_clamp(share, 0, 1));
}

static looks looks_at(const surface *s, const sn_fbx_corner *corner) {
    looks l = {.color = {255, 255, 255, 255}};
    const double *n = sn_fbx_attribute_at(&s->normals, corner);
    if (n) l.normal = (sn_vec3){(float)n[0], (float)n[1], (float)n[2]};
    const double *uv = sn_fbx_attribute_at(&s->uvs, corner), *u = s->look.u, *v = s->look.v;
    if (uv) {
        l.uv[0] = sn_fbx_narrow(u[0] * uv[0] + u[1] * uv[1] + u[2]);
        l.uv[1] = sn_fbx_narrow(v[0] * uv[0] + v[1] * uv[1] + v[2]);
    }
    const double *color = sn_fbx_attribute_at(&s->colors, corner);
    for (int i = 0; color && i < 4; i++)
        l.color[i] = i < 3 ? s->linear[level_of(color[i])] : level_of(color[i]);
    return l;
}

static bool are_alike(const looks *a, const looks *b) {
    return a->normal.x == b->normal.x && a->normal.y == b->normal.y && a->normal.z == b->normal.z &&
           a->uv[0] == b->uv[0] && a->uv[1] == b->uv[1] && memcmp(a->color, b->color, 4) == 0;
}

static int32_t vertex_for(surface *s, int32_t point, const looks *l) {
    int32_t known = s->latest[point];
    for (int i = 0; i < MOST_COMPARED && known >= (int32_t)s->part->first_vertex; i++) {
        if (are_alike(&s->vertices[known].looks, l)) return known;
        known = s->vertices[known].earlier;
    }
    const bool has_own_place = s->faces.group_count == 1 && s->latest[point] == SN_NONE;
    const int32_t index = has_own_place ? point : s->b->geometry->vertex_count++;
    s->vertices[index] = (vertex){*l, s->latest[point]};
    s->b->point_of_vertex[index] = point;
    return s->latest[point] = index;
}

static void add_face(surface *s, int32_t index, bool is_mirrored) {
    const sn_fbx_face *face = &s->faces.faces[index];
    for (int32_t i = 0; i < face->corner_count; i++) {
        const int32_t corner = face->first_corner + i, point = s->faces.point_of_corner[corner];
        const looks l =
            looks_at(s, &(sn_fbx_corner){{(size_t)corner, (size_t)point, (size_t)index, 0}});
        sn_fbx_rim *rim = &s->rim[is_mirrored && i > 0 ? face->corner_count - i : i];
        rim->position = s->b->points[point];
        rim->vertex = (uint32_t)vertex_for(s, point, &l);
    }
    sn_scene_geometry *geometry = s->b->geometry;
    sn_fbx *fbx = s->b->fbx;
    int64_t patience = PATIENCE - fbx->cutting_steps;
    sn_fbx_cut_polygon(fbx->document->context, s->rim, face->corner_count, &patience,
                       geometry->indices + geometry->index_count);
    fbx->document->failed |= fbx->document->context->is_out_of_memory;
    if (patience <= 0 && fbx->cutting_steps < PATIENCE) {
        SN_FBX_WARN(
            fbx->document, s->b->form->object->record->name.at,
            "concave polygons from \"%.*s\" on are too many or too large, and are cut as if "
            "convex; triangulate them when exporting",
            SN_FBX_QUOTE(s->b->node->object->name));
    }
    fbx->cutting_steps = PATIENCE - patience;
    geometry->index_count += 3 * (face->corner_count - 2);
}

// The set that the material's texture names, or else the first.
static void choose_uvs(surface *s, int32_t material) {
    sn_fbx_document *document = s->b->fbx->document;
    s->look = material == SN_NONE ? SN_FBX_PLAIN_LOOK : s->b->fbx->looks[material];
    const sn_fbx_record *first =
        sn_fbx_child(document, s->b->form->object->record, "LayerElementUV");
    const sn_fbx_record *set = first;
    while (set && !sn_fbx_equal(sn_fbx_string(document, set, "Name"), s->look.uv_set)) {
        set = sn_fbx_spend(document, NULL, 1, 4) ? sn_fbx_sibling(set) : NULL;
    }
    if (!set || s->look.uv_set.size == 0) set = first;
    if (set != s->uvs.record) s->uvs = sn_fbx_read_attribute(document, set, "UV", "UVIndex", 2);
    s->has_uvs |= s->uvs.count > 0;
}

static void add_part(surface *s, sn_fbx_group group) {
    sn_scene_geometry *geometry = s->b->geometry;
    sn_mesh_part *part = s->part = &geometry->parts[geometry->part_count++];
    *part = (sn_mesh_part){.first_vertex = (uint32_t)geometry->vertex_count,
                           .first_index = (uint32_t)geometry->index_count,
                           .material = group.material};
    if (s->faces.group_count == 1) geometry->vertex_count = s->b->point_count;
    choose_uvs(s, group.material);
    const bool is_mirrored = sn_is_mirrored(&s->b->placement);
    for (int32_t face = group.first_face; face != SN_NONE; face = s->faces.faces[face].next) {
        add_face(s, face, is_mirrored);
    }
    part->vertex_count = (uint32_t)geometry->vertex_count - part->first_vertex;
    part->index_count = (uint32_t)geometry->index_count - part->first_index;
}

static bool keep_vertices(const surface *s) {
    const sn_fbx_building *b = s->b;
    sn_fbx_document *document = b->fbx->document;
    sn_scene_geometry *g = b->geometry;
    const size_t count = (size_t)g->vertex_count;
    if (count > SN_MAX_VERTICES) {
        return SN_FBX_FAIL(document, b->form->object->record->name.at,
                           "\"%.*s\" has %zu vertices, and the limit is %d; split it",
                           SN_FBX_QUOTE(b->node->object->name), count, SN_MAX_VERTICES);
    }
    g->positions = SN_FBX_KEPT(document, sn_vec3, count);
    if (s->normals.count > 0) g->normals = SN_FBX_KEPT(document, sn_vec3, count);
    if (s->has_uvs) g->uvs = SN_FBX_KEPT(document, float, 2 * count);
    if (s->colors.count > 0) g->colors = SN_FBX_KEPT(document, uint8_t, 4 * count);
    if (!g->positions || document->failed) return false;
    for (size_t i = 0; i < count; i++) {
        const looks *l = &s->vertices[i].looks;
        g->positions[i] = b->points[b->point_of_vertex[i]];
        if (g->normals) {
            g->normals[i] = sn_vec3_of(
                sn_direction(sn_turn_vector(&b->normal_placement, sn_dvec3_of(l->normal))));
        }
        if (g->uvs) memcpy(&g->uvs[2 * i], l->uv, sizeof l->uv);
        if (g->colors) memcpy(&g->colors[4 * i], l->color, sizeof l->color);
    }
    return true;
}

bool sn_fbx_build_surface(sn_fbx_building *b) {
    sn_fbx_document *document = b->fbx->document;
    const sn_fbx_record *record = b->form->object->record;
    surface s = {.b = b};
    if (!sn_fbx_read_faces(b, &s.faces)) return false;
    s.normals =
        sn_fbx_read_attribute(document, sn_fbx_child(document, record, "LayerElementNormal"),
                              "Normals", "NormalsIndex", 3);
    s.colors = sn_fbx_read_attribute(document, sn_fbx_child(document, record, "LayerElementColor"),
                                     "Colors", "ColorIndex", 4);
    tabulate_colors(&s);
    const int64_t most = (int64_t)b->point_count + s.faces.corner_count;
    s.vertices = SN_FBX_PASSING(document, vertex, most);
    s.latest = SN_FBX_PASSING(document, int32_t, b->point_count);
    s.rim = SN_FBX_PASSING(document, sn_fbx_rim, s.faces.most_corners);
    b->point_of_vertex = SN_FBX_PASSING(document, int32_t, most);
    b->geometry->indices = SN_FBX_KEPT(document, uint32_t, 3 * s.faces.triangle_count);
    b->geometry->parts = SN_FBX_KEPT(document, sn_mesh_part, s.faces.group_count);
    if (document->failed) return false;
    for (int32_t i = 0; i < b->point_count; i++) {
        s.latest[i] = SN_NONE;
        b->point_of_vertex[i] = i;
    }
    for (int32_t i = 0; i < s.faces.group_count; i++) add_part(&s, s.faces.groups[i]);
    return keep_vertices(&s);
}
