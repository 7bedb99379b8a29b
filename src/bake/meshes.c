#include "bake/meshes.h"

#include "bake/geometry.h"
#include "base/geometry.h"
#include "pack/meshes.h"

#include <string.h>

static int32_t count_of(const sn_writer *writer, sn_section section, size_t record_size) {
    return (int32_t)(writer->sections[section].size / record_size);
}

static int32_t write_skin(sn_writer *writer, const sn_scene_skin *skin) {
    sn_skin_record record = {sn_write_name(writer, skin->name),
                             count_of(writer, SN_SECTION_BOUND_JOINTS, sizeof(uint16_t)),
                             skin->joint_count};
    for (int32_t i = 0; i < skin->joint_count; i++) {
        uint16_t joint = (uint16_t)skin->joints[i];
        sn_write(writer, SN_SECTION_BOUND_JOINTS, &joint, sizeof joint);
    }
    sn_write(writer, SN_SECTION_INVERSE_BINDS, skin->inverse_binds,
             (size_t)skin->joint_count * sizeof(sn_matrix));
    return (int32_t)(sn_write(writer, SN_SECTION_SKINS, &record, sizeof record) / sizeof record);
}

// A rigid mesh becomes a skinned one of one joint, so that a renderer needs one path only.
static int32_t skin_of(sn_writer *writer, const sn_scene_mesh *mesh) {
    if (mesh->skin != SN_NONE) return mesh->skin;
    int32_t joint = mesh->joint;
    return write_skin(writer, &(sn_scene_skin){mesh->name, 1, &joint, &SN_IDENTITY_MATRIX});
}

static void write_looks(sn_writer *writer, const sn_scene *scene) {
    for (int32_t i = 0; i < scene->material_count; i++) {
        const sn_material_info *material = &scene->materials[i];
        sn_material_record record = {.name = sn_write_name(writer, material->name),
                                     .alpha_cutoff = material->alpha_cutoff,
                                     .image = material->image,
                                     .wrap_u = material->wrap_u,
                                     .wrap_v = material->wrap_v,
                                     .alpha = material->alpha};
        memcpy(record.color, material->color, sizeof record.color);
        sn_write(writer, SN_SECTION_MATERIALS, &record, sizeof record);
    }
    for (int32_t i = 0; i < scene->image_count; i++) {
        const sn_scene_image *image = &scene->images[i];
        sn_image_record record = {
            sn_write_aligned(writer, SN_SECTION_MESH_DATA, image->bytes, image->size),
            (uint32_t)image->size};
        sn_write(writer, SN_SECTION_IMAGES, &record, sizeof record);
    }
}

bool sn_bake_meshes(sn_writer *writer, const sn_scene *scene, bool skins_only) {
    // For each geometry, skinned and then rigid: 1 more than its number in the pack, once written.
    int32_t *written = SN_NEW(writer->context, int32_t, 2 * scene->geometry_count);
    if (!written) return false;
    for (int32_t i = 0; i < scene->skin_count; i++) write_skin(writer, &scene->skins[i]);

    for (int32_t i = 0; i < scene->mesh_count; i++) {
        const sn_scene_mesh *mesh = &scene->meshes[i];
        int32_t skin = skin_of(writer, mesh);
        if (skins_only) continue;
        bool rigid = mesh->skin == SN_NONE;
        int32_t *geometry = &written[2 * mesh->geometry + rigid];
        if (*geometry == 0) {
            if (!sn_bake_geometry(writer, &scene->geometries[mesh->geometry], rigid)) return false;
            *geometry = count_of(writer, SN_SECTION_GEOMETRIES, sizeof(sn_geometry_record));
        }
        sn_mesh_record record = {sn_write_name(writer, mesh->name),
                                 mesh->joint,
                                 skin,
                                 *geometry - 1,
                                 mesh->first_morph,
                                 !mesh->hidden};
        if (scene->geometries[mesh->geometry].target_count == 0) record.first_morph = 0;
        sn_write(writer, SN_SECTION_MESHES, &record, sizeof record);
    }
    if (!skins_only) write_looks(writer, scene);
    return true;
}
