// Morphs and skins a mesh, a block of vertices at a time so that it needs no memory but the stack.
#include "base/float_mode.h"
#include "pack/pack.h"
#include "pose/kernels.h"

#include <string.h>

enum { BLOCK = 16 * SN_STRIP };

typedef struct vertex_block {
    sn_vec3 positions[BLOCK + SN_SPARE_VERTICES], normals[BLOCK + SN_SPARE_VERTICES];
} vertex_block;

typedef struct skin_job {
    const sn_pack *pack;
    const sn_kernels *kernels;
    const sn_mesh_record *mesh;
    const sn_geometry_record *geometry;
    const sn_skin_desc *desc;
} skin_job;

void sn_skinning_matrices(const sn_pack *pack, const sn_matrix *model, sn_matrix *skinning) {
    sn_float_mode host = sn_float_mode_enter();
    sn_kernels_for(pack->isa)->bind(&pack->meshes, model, skinning);
    sn_float_mode_leave(host);
}

static float morph_weight(const skin_job *job, int32_t target) {
    const sn_rig *rig = &job->pack->rig;
    int32_t morph = job->mesh->first_morph + target;
    const float *weights = job->desc->morph_weights;
    return weights ? weights[morph] : sn_morph_in_tiles(rig, rig->rest, morph);
}

// Points `run` at a morphed copy of its vertices, if any morph moves them.
static void apply_morphs(const skin_job *job, int32_t first, int32_t count, vertex_block *copy,
                         sn_skin_run *run) {
    const sn_meshes *meshes = &job->pack->meshes;
    const sn_target_record *targets = sn_mesh_data(meshes, job->geometry->targets);
    for (int32_t i = 0; i < job->geometry->target_count; i++) {
        const sn_target_record *target = &targets[i];
        int64_t begin = sn_clamp_int(target->first_vertex, first, first + count);
        int64_t end =
            sn_clamp_int(target->first_vertex + target->vertex_count, first, first + count);
        float weight = morph_weight(job, i);
        if (begin == end || weight == 0) continue;

        if (run->positions != copy->positions) {
            size_t size = sn_padded_vertex_count(count) * sizeof(sn_vec3);
            run->positions = memcpy(copy->positions, run->positions, size);
            if (run->normals) run->normals = memcpy(copy->normals, run->normals, size);
        }
        const float *positions = sn_mesh_data(meshes, target->positions);
        const float *normals = sn_mesh_data(meshes, target->normals);
        size_t skipped = 3 * (size_t)(begin - target->first_vertex),
               floats = 3 * (size_t)(end - begin);
        job->kernels->add_scaled((float *)&copy->positions[begin - first], positions + skipped,
                                 weight, floats);
        if (run->normals && normals) {
            job->kernels->add_scaled((float *)&copy->normals[begin - first], normals + skipped,
                                     weight, floats);
        }
    }
}

static sn_skin_run run_of(const skin_job *job, int32_t first, int32_t count) {
    const sn_meshes *meshes = &job->pack->meshes;
    const sn_geometry_record *geometry = job->geometry;
    const sn_vec3 *normals = job->desc->normals ? sn_mesh_data(meshes, geometry->normals) : NULL;
    size_t influences = (size_t)first * (size_t)geometry->influence_count;
    return (sn_skin_run){
        .strip_count = (int32_t)sn_strip_count(count),
        .influence_count = geometry->influence_count,
        .matrices = job->desc->skinning + meshes->skins[job->mesh->skin].first_binding,
        .strips = (const uint16_t *)sn_mesh_data(meshes, geometry->strips) + first / SN_STRIP,
        .bindings = (const uint16_t *)sn_mesh_data(meshes, geometry->bindings) + influences,
        .weights = (const float *)sn_mesh_data(meshes, geometry->weights) + influences,
        .positions = (const sn_vec3 *)(meshes->data + geometry->positions) + first,
        .normals = normals ? normals + first : NULL,
        .out_positions = job->desc->positions + first,
        .out_normals = normals ? job->desc->normals + first : NULL};
}

// The kernel writes past the last vertex, so the caller's last block is filled from a copy.
static void skin_last_block(const skin_job *job, const sn_skin_run *run, int32_t count) {
    vertex_block result;
    sn_skin_run padded = *run;
    padded.out_positions = result.positions;
    padded.out_normals = result.normals;
    job->kernels->skin(&padded);
    memcpy(run->out_positions, result.positions, (size_t)count * sizeof(sn_vec3));
    if (run->normals) memcpy(run->out_normals, result.normals, (size_t)count * sizeof(sn_vec3));
}

bool sn_skin_mesh(const sn_pack *pack, int32_t mesh, const sn_skin_desc *desc) {
    if (!sn_is_index(mesh, pack->meshes.count) || !desc || !desc->skinning || !desc->positions) {
        return false;
    }
    const sn_mesh_record *record = &pack->meshes.records[mesh];
    const skin_job job = {pack, sn_kernels_for(pack->isa), record,
                          &pack->meshes.geometries[record->geometry], desc};
    sn_float_mode host = sn_float_mode_enter();
    for (int32_t first = 0; first < job.geometry->vertex_count; first += BLOCK) {
        int32_t left = job.geometry->vertex_count - first, count = left < BLOCK ? left : BLOCK;
        sn_skin_run run = run_of(&job, first, count);
        vertex_block morphed;
        apply_morphs(&job, first, count, &morphed, &run);
        if (left > BLOCK) {
            job.kernels->skin(&run);
        } else {
            skin_last_block(&job, &run, count);
        }
    }
    sn_float_mode_leave(host);
    return true;
}
