# Sourced by the run scripts.

# needPackages NAME...: installs those of these Debian packages that are missing, and says so.
# Elsewhere, or without the right to install, it names them and goes on: CMake downloads glm and
# doctest by itself, and reports anything else that it cannot find.
needPackages() {
    if ! command -v apt-get >/dev/null; then
        echo "Not a Debian system, so nothing is installed. This step uses: $*"
        return 0
    fi
    local package missing=() asRoot=()
    for package in "$@"; do
        dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' ||
            missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0

    echo "Installing with apt-get: ${missing[*]}"
    [ "$(id -u)" = 0 ] || asRoot=(sudo)
    "${asRoot[@]}" apt-get update -qq || true
    "${asRoot[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null ||
        echo "Could not install ${missing[*]}; trying without." >&2
}
