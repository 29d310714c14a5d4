# Sourced by the scripts that also test on the newest glm, which Debian does not have.

# needGlm1 FOLDER: puts glm 1.0.3 from conda-forge there, unless it is there already.
needGlm1() {
    [ ! -d "$1/include/glm" ] || return 0
    if ! command -v micromamba >/dev/null; then
        echo "Install micromamba, or put the glm folder of glm 1.0.3 in $1/include." >&2
        return 1
    fi
    echo "Installing glm 1.0.3 with micromamba in $1"
    micromamba create -y -q -p "$1" -c conda-forge --no-deps glm=1.0.3 >/dev/null
}
