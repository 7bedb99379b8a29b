#include "draw/ground.h"

#include "draw/theme.h"

// The pool of light's radius, in sizes of the character.
#define POOL_INNER 0.2
#define POOL_OUTER 2.6

double sn_grid_step(const sn_camera *camera) {
    double wanted = camera->size / 3.6, decade = pow(10, floor(log10(wanted)));
    double digit = wanted / decade;
    return decade * (digit < 1.5 ? 1 : digit < 3.2 ? 2 : digit < 7.1 ? 5 : 10);
}

typedef struct floor_view {
    const sn_contact *contact;
    const sn_shot *shot;
    double inverse_step;
    sn_color backdrop, floor, grid;
} floor_view;

// `at` is in cells, and `rate` in cells for each pixel. Lines too dense to tell apart fade out.
static float line_coverage(double at, double rate) {
    double pixels_away = fabs(at - floor(at + 0.5)) / rate;
    if (!(pixels_away < 1)) return 0;
    return (float)(1 - pixels_away) * (1 - sn_smoothstep(0.08, 0.3, rate));
}

static float grid_coverage(const floor_view *view, sn_dvec3 ray, double travel, sn_dvec3 point) {
    const sn_camera *camera = view->contact->camera;
    // How the point slides over the floor for one pixel to the right, and for one up.
    double scale = travel * view->inverse_step;
    sn_dvec3 a = sn_times(camera->right, scale);
    sn_dvec3 b = sn_times(sn_subtract(camera->up, sn_times(ray, camera->up.y / ray.y)), scale);
    float along_z = line_coverage(point.x * view->inverse_step, sqrt(a.x * a.x + b.x * b.x));
    float along_x = line_coverage(point.z * view->inverse_step, sqrt(a.z * a.z + b.z * b.z));
    return along_x > along_z ? along_x : along_z;
}

// False where the ray finds only backdrop.
static bool find_floor_color(const floor_view *view, sn_dvec3 ray, sn_color *color) {
    const sn_camera *camera = view->contact->camera;
    double travel = (camera->ground - view->shot->eye.y) / ray.y;
    sn_dvec3 point = sn_add(view->shot->eye, sn_times(ray, travel));
    sn_dvec3 away = {point.x - view->shot->focus.x, 0, point.z - view->shot->focus.z};
    double distance = sn_length(away) / camera->size;
    if (!(travel > 0 && distance < POOL_OUTER)) return false;

    float lit = 1 - sn_smoothstep(POOL_INNER, POOL_OUTER, distance);
    sn_color plain = sn_color_mix(view->backdrop, view->floor, lit * lit);
    *color = sn_color_mix(plain, view->grid, 0.8f * lit * grid_coverage(view, ray, travel, point));
    *color = sn_color_times(*color, sn_floor_light(view->contact, point.x, point.z));
    return true;
}

void sn_draw_ground(const sn_contact *contact, const sn_shot *shot, const sn_gamma *gamma,
                    uint32_t *pixels) {
    const sn_camera *camera = contact->camera;
    floor_view view = {.contact = contact,
                       .shot = shot,
                       .inverse_step = 1 / sn_grid_step(camera),
                       .backdrop = sn_decode_pixel(gamma, SN_THEME_BACKDROP),
                       .floor = sn_decode_pixel(gamma, SN_THEME_FLOOR),
                       .grid = sn_decode_pixel(gamma, SN_THEME_GRID)};
    for (int32_t y = 0; y < camera->height; y++) {
        for (int32_t x = 0; x < camera->width; x++) {
            sn_color color;
            bool on_floor =
                find_floor_color(&view, sn_ray_through(camera, x + 0.5, y + 0.5), &color);
            *pixels++ = on_floor ? sn_encode_pixel(gamma, color) : SN_THEME_BACKDROP;
        }
    }
}
