#include "support/gltf_builder.h"
#include "support/models.h"

#include <sys/stat.h>

#define PNG(last) "{'bufferView': {'data': [137, 80, 78, 71, " #last "], " AS_UNSIGNED_BYTES "}}"
#define TEXTURED(index) "{'pbrMetallicRoughness': {'baseColorTexture': {'index': " #index "}}}"

static const sn_scene *scene_of(sn_context *context, const char *members) {
    return imported(context, build_glb(context, members));
}

TEST(base_colour_wrap_and_alpha_are_read) {
    const sn_material_info *materials =
        scene_of(
            context,
            "'nodes': [{}], 'materials': [{}, {'name': 'Skin', 'alphaMode': 'MASK',"
            "  'alphaCutoff': 0.25, 'pbrMetallicRoughness': {'baseColorFactor': [0.5,0,1,0.75],"
            "  'baseColorTexture': {'index': 0}}}], 'textures': [{'source': 0, 'sampler': 0}],"
            "'samplers': [{'wrapS': 33071, 'wrapT': 33648}], 'images': [" PNG(1) "]")
            ->materials;
    const float white[] = {1, 1, 1, 1}, color[] = {0.5f, 0, 1, 0.75f};
    assert_memory_equal(materials[0].color, white, sizeof white);
    assert_int_equal(materials[0].image, SN_NONE);
    assert_int_equal(materials[0].alpha, SN_ALPHA_OPAQUE);
    assert_string_equal(materials[1].name, "Skin");
    assert_memory_equal(materials[1].color, color, sizeof color);
    assert_int_equal(materials[1].wrap_u, SN_WRAP_CLAMP);
    assert_int_equal(materials[1].wrap_v, SN_WRAP_MIRROR);
    assert_int_equal(materials[1].alpha, SN_ALPHA_MASK);
    assert_near(materials[1].alpha_cutoff, 0.25, 0);
}

TEST(diffuse_stands_in_for_a_missing_base_colour) {
    const sn_scene *scene = scene_of(
        context,
        "'nodes': [{}], 'materials': [{'extensions': {'KHR_materials_pbrSpecularGlossiness':"
        "{'diffuseFactor': [0.5, 0, 0, 1], 'diffuseTexture': {'index': 0}}}}],"
        "'textures': [{'source': 0}], 'images': [" PNG(1) "]");
    assert_near(scene->materials[0].color[0], 0.5, 0);
    assert_int_equal(scene->materials[0].image, 0);
}

TEST(only_base_colour_images_are_kept_and_each_once) {
    // clang-format off
    const sn_scene *scene = scene_of(context,
        "'nodes': [{}], 'materials': [{'normalTexture': {'index': 0}}," TEXTURED(1) "," TEXTURED(2) "],"
        "'textures': [{'source': 0}, {'source': 1}, {'source': 1}], 'images': [" PNG(1) "," PNG(2) "]");
    // clang-format on
    assert_int_equal(scene->image_count, 1);
    assert_int_equal(scene->images[0].size, 5);
    assert_int_equal(scene->images[0].bytes[4], 2);
    assert_int_equal(scene->materials[2].image, 0);
}

// The extension's own example, which shows the image's lower left quarter turned clockwise.
TEST(texture_transform_moves_the_set_that_it_names) {
    const sn_scene *scene = scene_of(
        context,
        "'materials': [{'pbrMetallicRoughness': {'baseColorTexture': {'index': 0, 'texCoord': 2,"
        "  'extensions': {'KHR_texture_transform': {'offset': [0, 1], 'rotation': 1.57079632679,"
        "  'scale': [0.5, 0.5], 'texCoord': 1}}}}}], 'textures': [{}]," MESH_OF(
            "{'material': 0, 'attributes': {" TRIANGLE ", 'TEXCOORD_0': {'VEC2': [9,9, 9,9, 9,9]},"
            "  'TEXCOORD_1': {'VEC2': [0,0, 1,0, 0,1]}}}"));
    const double expected[] = {0, 1, 0, 0.5, 0.5, 1};
    for (int i = 0; i < 6; i++) assert_near(scene->geometries[0].uvs[i], expected[i], 1e-7);
}

TEST(image_that_cannot_be_had_is_a_warning) {
    static const char *const cases[][3] = {
        {"'source': 0", "gone.png", "gone.png\", which cannot be read"},
        {"'source': 0", "../skin.png", "--allow-outside"},
        {"'source': 0", "asset:skin.png", "has the scheme"},
        {"'source': 0", "data:image/webp,RIFF....WEBP", "images[0] is not a PNG or JPEG"},
        {"'extensions': {'KHR_texture_basisu': {'source': 0}}", "a.ktx2",
         "textures[0] has no PNG"}};
    scratch_text(context, "skin.png", "\x89PNG");
    mkdir(scratch_path(context, "model"), 0777);
    for (size_t i = 0; i < SN_COUNT_OF(cases); i++) {
        sn_file file = build_gltf(
            context, sn_format(context,
                               "'nodes': [{}], 'textures': [{%s}], 'images': [{'uri': '%s'}],"
                               "'materials': [" TEXTURED(0) "]",
                               cases[i][0], cases[i][1]));
        file.path = scratch_path(context, "model/a.gltf");
        assert_int_equal(imported(context, file)->materials[0].image, SN_NONE);
        assert_contains(messages_of(context), cases[i][2]);
    }
}

int main(void) {
    RUN_TESTS(CASE(base_colour_wrap_and_alpha_are_read),
              CASE(diffuse_stands_in_for_a_missing_base_colour),
              CASE(only_base_colour_images_are_kept_and_each_once),
              CASE(texture_transform_moves_the_set_that_it_names),
              CASE(image_that_cannot_be_had_is_a_warning));
}
