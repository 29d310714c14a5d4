// Linked beside replay.cpp, so that a definition that is not inline fails to link.

#include <agents/ace.hpp>
#include <agents/biter.hpp>
#include <agents/fighter.hpp>
#include <agents/guard.hpp>
#include <agents/turret.hpp>
#include <agents/villager.hpp>
#include <wits/wits.hpp>
