// Optional. Compiles the code of wits that is no template once, rather than in every file that uses
// it. Build it with your game's flags, and define WITS_COMPILED there and in every such file.

#ifndef WITS_COMPILED
#error "wits: define WITS_COMPILED for wits.cpp and for every file that includes wits"
#endif

#include <wits/decision/detail/behaviour_tree_impl.hpp>
#include <wits/host/detail/obj_impl.hpp>
#include <wits/host/detail/recorder_impl.hpp>
#include <wits/host/detail/save_impl.hpp>
#include <wits/host/detail/scene_impl.hpp>
#include <wits/host/detail/validate_impl.hpp>
#include <wits/host/detail/watchdog_impl.hpp>
#include <wits/host/recording/detail/file_impl.hpp>
#include <wits/nav/detail/blocker_map_impl.hpp>
#include <wits/nav/detail/blockers_impl.hpp>
#include <wits/nav/detail/mesh_navigator_impl.hpp>
#include <wits/nav/detail/nav_mesh_impl.hpp>
#include <wits/nav/detail/path_finder_impl.hpp>
#include <wits/search/detail/target_index_impl.hpp>

bool wits::detail::witsCppMustBeBuiltWithTheSameAxesAndGlmMacros(ThisFilesGlm /*settings*/) {
    return true;
}
