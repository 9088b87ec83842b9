# Runs commands on the real HSA runtime over the simulated kernel driver. Load it after helpers.
# ROCR_PREFIX names the prefix of a runtime to use in place of the system's.

# hsa_machine [WORD]...: describes the machine, in the words of tests/drivers/kfd/make-topology.
hsa_machine() {
    [ -n "${ROCR_PREFIX:-}" ] || need "the HSA runtime" has_library libhsa-runtime64.so.1
    need "the HSA and libdrm headers at build time" test -e "$BUILD/tests/drivers/kfd/kfd.so"
    unset ROCR_VISIBLE_DEVICES HSA_OVERRIDE_GFX_VERSION HSA_XNACK KFD_DEVICE KFD_FAULT
    KFD_TOPOLOGY=$(mktemp -d "$BATS_TEST_TMPDIR/topology.XXXXXX")
    export KFD_TOPOLOGY
    "$SOURCE/tests/drivers/kfd/make-topology" "$KFD_TOPOLOGY" "$@"
}

# on_hsa COMMAND...: runs it on that machine. kfd.h lists the variables that make the driver fail.
on_hsa() {
    local libraries=${LD_LIBRARY_PATH:-}
    [ -z "${ROCR_PREFIX:-}" ] || libraries=$ROCR_PREFIX/lib${libraries:+:$libraries}
    LD_PRELOAD="${LD_PRELOAD:+$LD_PRELOAD }$BUILD/tests/drivers/kfd/kfd.so" \
        LD_LIBRARY_PATH=$libraries "$@"
}
