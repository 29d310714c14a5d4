#include <wits/policies/missile.hpp>

const wits::MissileDesign airToAir{
    .seeker = {.cone = wits::fromDegrees(120)},
    .homing = {.responseTime = 0.2f},
    .rocket = {.speed = 700, .acceleration = 200, .turnRate = wits::fromDegrees(24),
               .burnTime = 6.f, .drag = 0.05f},
    .fuse = {.radius = 10, .range = 8000, .lifetime = 15}};
