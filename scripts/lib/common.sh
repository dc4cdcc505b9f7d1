# What the scripts share. Source it from bash.
# shellcheck shell=bash disable=SC2034
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
preset=${TINTWARP_PRESET:-default}
build=$root/build/$preset
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}

fail() {
	printf '%s\n' "$@" >&2
	exit 1
}

# Prints the comment that opens the calling script.
usage() {
	sed -n '2,/^[^#]/s/^# \?//p' "$0"
}

# Installs whatever is missing from the named lists in scripts/lib/packages.txt.
install_packages() {
	local group package missing=() as_root=()
	command -v apt-get >/dev/null ||
		fail "These scripts need Debian or Ubuntu. Elsewhere, see \"Build with CMake\" in docs/install.md."
	for group in "$@"; do
		while read -r package; do
			[[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
				missing+=("$package")
		done < <(sed -n "s/^$group: //p" "$root/scripts/lib/packages.txt" | xargs -n 1)
	done
	((${#missing[@]})) || return 0
	echo "Installing ${missing[*]}"
	((EUID == 0)) || as_root=(sudo)
	"${as_root[@]}" apt-get update -qq || echo "Some package lists could not be refreshed." >&2
	"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "${missing[@]}" ||
		fail "As root, run: apt-get install ${missing[*]}"
}

# Runs a command on an X display of its own.
on_virtual_display() {
	env -u WAYLAND_DISPLAY xvfb-run -a -s "-screen 0 1600x1000x24" "$@"
}
