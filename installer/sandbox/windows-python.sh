#!/usr/bin/env bash
# Runs a Windows Python with the pinned libraries under Wine, in the checkout. Sets it up first if need be,
# which needs micromamba.
source "$(dirname "$0")/common.sh"
PREFIX=build-prefix
PYTHON=$CACHE/windows-python

set_up() {
    rm -rf "$PYTHON" "$CACHE/uv"
    micromamba create --yes --quiet --prefix "$CACHE/uv" --channel conda-forge uv
    micromamba create --yes --quiet --prefix "$PYTHON" --channel conda-forge --platform win-64 python=3.11.16
    # Wine would take these for Lib and Scripts.
    rm -rf "${PYTHON:?}"/{lib,bin}
    for name in bzip2 libexpat libffi liblzma libzlib vc14_runtime; do
        package=$(sed -n 's/.*"extracted_package_dir": "\(.*\)".*/\1/p' "$PYTHON/conda-meta/$name"-*.json)
        mkdir -p "$PYTHON/licences/$name"
        find "$package/info/licenses" -type f ! -iname '*.rtf' ! -iname '*.docx' \
            -exec cp -t "$PYTHON/licences/$name" {} +
    done
    "$CACHE/uv/bin/uv" pip install --quiet --target "$PYTHON/Lib/site-packages" --link-mode copy \
        --python-platform windows --python-version 3.11 --only-binary :all: \
        -r pyproject.toml -r installer/requirements.txt -c requirements.txt
    make_prefix
}

cd "$ROOT"
wanted=$(cat pyproject.toml requirements.txt installer/requirements.txt installer/sandbox/windows-python.sh | sha256sum)
if [[ $(cat "$PYTHON/ready" 2>/dev/null) != "$wanted" ]]; then
    set_up
    echo "$wanted" >"$PYTHON/ready"
fi
in_wine env WINEPATH='Z:\cache\windows-python;Z:\cache\windows-python\Library\bin' \
    wine /cache/windows-python/python.exe -X utf8 "$@"
