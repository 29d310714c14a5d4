# Sourced by the scripts that test on what is newer than Debian's: glm 1.0, GCC, Clang, Emscripten.

# needFromCondaForge FOLDER PACKAGE...: installs them there, unless that has been done.
needFromCondaForge() {
    [ ! -e "$1/complete" ] || return 0
    if ! command -v micromamba >/dev/null; then
        echo "Install micromamba, which this step uses to get ${*:2} from conda-forge." >&2
        return 1
    fi
    echo "Installing with micromamba in $1: ${*:2}"
    micromamba create -y -q -p "$1" --override-channels -c conda-forge "${@:2}" >/dev/null
    touch "$1/complete"
}

needGlm1() { [ -d "$1/include/glm" ] || needFromCondaForge "$1" --no-deps glm=1.0.3; }
