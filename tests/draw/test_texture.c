#include "draw/texture.h"
#include "support/testing.h"

// Black and red above, green and transparent blue below.
static const uint8_t texels[] = {0, 0, 0, 255, 255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 0};
static const sn_texture texture = {2, 2, texels};

static sn_color sample(sn_wrap wrap, float u, float v) {
    sn_gamma gamma;
    sn_gamma_init(&gamma);
    return sn_sample_texture(&texture, &gamma, wrap, SN_WRAP_CLAMP, u, v);
}

TEST(every_shade_survives_the_way_to_linear_and_back) {
    sn_gamma gamma;
    sn_gamma_init(&gamma);
    for (uint32_t shade = 0; shade < 256; shade++) {
        uint32_t pixel = shade << 16 | (255 - shade) << 8 | shade / 2;
        assert_int_equal(sn_encode_pixel(&gamma, sn_decode_pixel(&gamma, pixel)), pixel);
    }
    assert_int_equal(sn_encode_pixel(&gamma, (sn_color){0.2158605f, 7, NAN, 1}), 0x80ff00);
}

TEST(texel_centres_are_exact_and_between_them_light_is_averaged) {
    assert_near(sample(SN_WRAP_CLAMP, 0.75f, 0.25f).r, 1, 0);
    assert_near(sample(SN_WRAP_CLAMP, 0.25f, 0.75f).g, 1, 0);
    sn_color middle = sample(SN_WRAP_CLAMP, 0.5f, 0.5f);
    assert_near(middle.r, 0.25, 1e-6);
    assert_near(middle.a, 0.75, 1e-6);
}

TEST(each_wrap_mode_goes_on_past_the_edge_in_its_own_way) {
    static const struct {
        float u, repeat, clamp, mirror;
    } cases[] = {
        {1.25f, 0, 1, 1}, {1.75f, 1, 1, 0}, {-0.25f, 1, 0, 0}, {-0.75f, 0, 0, 1}, {1, 0.5f, 1, 1}};
    for (size_t i = 0; i < SN_COUNT_OF(cases); i++) {
        assert_near(sample(SN_WRAP_REPEAT, cases[i].u, 0).r, cases[i].repeat, 1e-6);
        assert_near(sample(SN_WRAP_CLAMP, cases[i].u, 0).r, cases[i].clamp, 1e-6);
        assert_near(sample(SN_WRAP_MIRROR, cases[i].u, 0).r, cases[i].mirror, 1e-6);
    }
    assert_near(sample(SN_WRAP_CLAMP, 3e38f, -3e38f).r, 1, 0);
}

static const char *fault_of(sn_context *context, const void *bytes, size_t size, int64_t budget) {
    sn_texture decoded;
    const char *fault =
        sn_decode_texture(context, (sn_image_info){.bytes = bytes, .size = size}, budget, &decoded);
    assert_non_null(fault);
    return fault;
}

TEST(an_image_is_refused_by_its_header_before_it_is_decoded) {
    // 256 by 256, with no pixels after it.
    uint8_t png[] = "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\1\0\0\0\1\0\x08\x06\0\0\0....\0\0\0\0IDAT";
    assert_contains(fault_of(context, png, sizeof png, 256 * 256), "damaged");
    assert_contains(fault_of(context, png, sizeof png, 256 * 256 - 1), "memory");
    png[18] = 0x21;
    assert_contains(fault_of(context, png, sizeof png, INT64_MAX), "over 8192");
    assert_contains(fault_of(context, "RIFF....WEBP", 12, INT64_MAX), "neither a PNG nor a JPEG");
}

int main(void) {
    RUN_TESTS(CASE(every_shade_survives_the_way_to_linear_and_back),
              CASE(texel_centres_are_exact_and_between_them_light_is_averaged),
              CASE(each_wrap_mode_goes_on_past_the_edge_in_its_own_way),
              CASE(an_image_is_refused_by_its_header_before_it_is_decoded));
}
