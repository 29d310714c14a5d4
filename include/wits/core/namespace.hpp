#pragma once

/// The host's convention for up, forward and handedness: GltfAxes, UnityAxes, OpenGlAxes,
/// GodotAxes, UnrealAxes or BlenderAxes. It also names the inline namespace that holds the library,
/// so files built with different choices cannot be linked to each other by accident.
#ifndef WITS_AXES
#define WITS_AXES GltfAxes
#endif
