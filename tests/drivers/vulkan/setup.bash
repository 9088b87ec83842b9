# Loaded by the Vulkan tests, after helpers.bash.

# Leaves the loader no driver and no layer but those that the test adds.
isolate_vulkan() {
    isolate
    ! has_api vulkan || need "the Vulkan loader" has_library libvulkan.so.1
    unset "${!VK_@}" DISPLAY WAYLAND_DISPLAY
    mkdir -p share/vulkan/{icd.d,implicit_layer.d,explicit_layer.d}
    export VK_DRIVER_FILES=$PWD/share/vulkan/icd.d XDG_DATA_DIRS=$PWD/share
    export XDG_DATA_HOME=$PWD/data XDG_CONFIG_HOME=$PWD/config XDG_CONFIG_DIRS=$PWD/xdg
}

lavapipe() {
    need_native vulkan
    local manifests=(/usr/share/vulkan/icd.d/lvp_icd*.json)
    need lavapipe test -e "${manifests[0]}"
    cp "${manifests[@]}" share/vulkan/icd.d/
}

# manifest NAME LIBRARY
manifest() {
    need_api vulkan
    jq -n --arg library "$2" \
        '{file_format_version: "1.0.0", ICD: {library_path: $library, api_version: "1.2.0"}}' \
        >"share/vulkan/icd.d/$1.json"
}

# icd NAME [SCRIPT-LINE]...: offers the loader the simulated driver as libNAME.so, with a device NAME.
icd() {
    need_api vulkan
    cp "$BUILD/tests/drivers/vulkan/icd.so" "lib$1.so"
    printf '%s\n' "${@:2}" "name $1" >"lib$1.so.conf"
    manifest "$1" "$PWD/lib$1.so"
}

# layer implicit|explicit NAME [SCRIPT-LINE]...: installs the test layer as VK_LAYER_TEST_NAME.
layer() {
    need_api vulkan
    cp "$BUILD/tests/drivers/vulkan/layer.so" "lib$2.so"
    printf '%s\n' "${@:3}" >"lib$2.so.conf"
    jq -n --arg name "$2" --arg library "$PWD/lib$2.so" '{file_format_version: "1.0.0", layer: {
        name: "VK_LAYER_TEST_\($name)", type: "GLOBAL", library_path: $library,
        api_version: "1.4.0", implementation_version: "1", description: "a test",
        functions: {vkGetInstanceProcAddr: "layer_find"},
        disable_environment: {"NO_\($name)": "1"}}}' >"share/vulkan/$1_layer.d/$2.json"
}

# list [OPTION]...: the Vulkan listing as JSON, which must succeed.
list() {
    need_api vulkan
    run -0 --separate-stderr devinfo --api vulkan --json "$@"
}

# The jq paths of the driver or layer libNAME.so, and of the device NAME.
driver() {
    echo "(.drivers[] | select(.manifest | endswith(\"/$1.json\")))"
}

device() {
    echo "(.devices[] | select(.name == \"$1\"))"
}
