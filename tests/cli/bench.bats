#!/usr/bin/env bats
# The benchmarks on real drivers, and on PoCL made to misbehave. Nothing here depends on a speed.
# shellcheck disable=SC2030,SC2031 # each test exports for itself
load helpers

setup() {
    isolate
    # It makes the read buffer 256 MiB.
    export POCL_MEMORY_LIMIT=1
}

# bench IDS [OPTION]...: a busy machine may be below its claim, which is exit 1 and no fault.
bench() {
    run --separate-stderr devinfo --api opencl --budget 25 "--bench=$1" "${@:2}"
    [ "$status" -ne 1 ] || grep -q below <<<"$output"
}

measured() {
    [ "$status" -le 1 ] || fail "exit $status"
    json "[.devices[].benchmarks[] | select(.status == \"ok\" and .value > 0) | .test]" "$1"
}

# misbehave SCRIPT-LINE...: PoCL, under the layer.
misbehave() {
    real_opencl pocl
    need_ocl_icd
    cp "$BUILD/tests/drivers/opencl/layer.so" .
    printf '%s\n' "$@" >layer.so.conf
    export OPENCL_LAYERS=$PWD/layer.so
}

# ends_with STATUS REASON: every benchmark of the last run, none with a figure.
ends_with() {
    same "$status" 3
    json '[.devices[].benchmarks[] | [.status, has("value"), has("verdict")]] | unique' "[[\"$1\",false,false]]"
    contains "$(jq -r '.devices[0].benchmarks[0].reason' <<<"$output")" "$2"
}

@test "PoCL: both are measured, in the catalogue's order, with their workings" {
    real_opencl pocl
    bench read,compute,fp32 --json
    measured '["fp32","read"]'
    json '.devices[0].benchmarks | map(.unit)' '["GFLOP/s","GB/s"]'
    # shellcheck disable=SC2016 # jq's variable
    json '.devices[0].benchmarks | map(.variant as $best | .samples >= 5 and .spread >= 0
        and .host_value > 0 and .sizing.work_group >= 1 and any(.variants[]; .variant == $best))' '[true,true]'
    json '.devices[0].benchmarks[1] | [.sizing.buffer_bytes, .claim, .verdict]' '[268435456,null,"no-claim"]'
    json '.devices[0].benchmarks[1].sizing.buffer_limited_by | startswith("CL_DEVICE_")' true
}

@test "PoCL: the text and raw forms show result, claim, share and verdict" {
    real_opencl pocl
    bench fp32,read --verbose
    matches "$output" '^  Test +Result +Spread +Claim +Share +Verdict$'
    matches "$output" '^  fp32 +[0-9.]+ +GFLOP/s +[0-9.]+% +([0-9.]+ +[0-9.]+% +(meets|above|below)|- +- +no-claim)$'
    matches "$output" '^  read +[0-9.]+ +GB/s +[0-9.]+% +- +- +no-claim$'
    matches "$output" '^    float x8 chains +[0-9.]+$'
    bench fp32 --raw
    matches "$output" $'^cl:0:0\tbenchmarks.fp32.value\t[0-9.]+$'
}

@test "rusticl and Clover: both run and check, and a software device gets no claim" {
    real_opencl mesa rusticl
    export RUSTICL_ENABLE=llvmpipe LP_CL=1
    bench fp32,read --json
    measured "$(jq -c '[.devices[] | "fp32", "read"]' <<<"$output")"
    json '[.devices[].benchmarks[].verdict] | unique' '["no-claim"]'
}

@test "oclgrind: the kernels make no bad access and have no race" {
    oclgrind_driver
    OCLGRIND_DATA_RACES=1 bench fp32,read --json --timeout 120
    measured '["fp32","read"]'
    json '.drivers[0].messages' '[]'
}

@test "half the work-items is a wrong result" {
    misbehave "launch half-items"
    bench fp32,read --json
    ends_with wrong-result "outputs differ from the host's"
}

@test "half the rounds is a wrong result" {
    misbehave "launch half-rounds"
    bench fp32 --json
    ends_with wrong-result "outputs differ"
}

@test "a launch that leaves the last one's output is a wrong result" {
    misbehave "launch nothing"
    bench fp32,read --json
    ends_with wrong-result "outputs differ"
}

@test "one bit flipped in a late launch's output is a wrong result" {
    misbehave "launch late-corruption"
    bench fp32,read --json
    ends_with wrong-result "1 of "
}

@test "one bit flipped in the buffer is a wrong result" {
    misbehave "copy corrupt"
    bench read --json
    ends_with wrong-result "outputs differ"
}

@test "a refused launch has no value" {
    misbehave "launch refuse"
    bench fp32 --json
    ends_with failed "clEnqueueNDRangeKernel: CL_OUT_OF_RESOURCES"
}

@test "a crash, an exit and a hang are named, with the driver's last words" {
    misbehave "launch print" "launch abort"
    bench fp32 --json
    ends_with failed "$(cat vendors/pocl.icd) crashed (Aborted) in clEnqueueNDRangeKernel(fp32)"
    json '.drivers[0].status' crashed
    json '.devices[0].benchmarks[0].log | any(. == "warning at launch")' true
    misbehave "build exit"
    bench fp32 --json
    ends_with failed "called exit(0) in clBuildProgram(fp32)"
    misbehave "build hang"
    bench fp32 --json --timeout 3
    ends_with failed "hung for 3 s in clBuildProgram(fp32)"
}

@test "a kernel that does not build keeps the compiler's log" {
    misbehave "build refuse"
    bench fp32
    same "$status" 3
    matches "$output" '^  fp32 .* failed$'
    contains "$output" "fp32: clBuildProgram: CL_BUILD_PROGRAM_FAILURE"
    matches "$output" '^    \| .*error'
}

@test "a variant that does not build costs only itself" {
    misbehave "build refuse-fma"
    need "a CPU with FMA" grep -qw 'fma\|asimd' /proc/cpuinfo
    bench fp32 --json
    measured '["fp32"]'
    json '[.devices[0].benchmarks[0].variants[].reason | values]' '["clBuildProgram: CL_BUILD_PROGRAM_FAILURE"]'
}

@test "error -46 for one kernel, as on an R9 280X under macOS, costs only that test" {
    misbehave "kernel fma_chains"
    bench fp32,read --json
    same "$status" 3
    json '.devices[0].benchmarks | map([.status, .reason])' \
        '[["failed","clCreateKernel: CL_INVALID_KERNEL_NAME"],["ok",null]]'
}

@test "a timer that is wrong or refused gives way to the host's clock" {
    for fault in fast slow refuse; do
        misbehave "timer $fault"
        bench fp32 --json
        measured '["fp32"]'
        json '.devices[0].benchmarks[0] | [.timer, .value == .host_value, (.notes[0] | startswith("Timed by the host"))]' \
            '["host",true,true]'
    done
}

@test "a failed allocation is halved, and a kernel's own work-group limit is kept" {
    misbehave "allocation 100000000" "group 16"
    bench read --json
    measured '["read"]'
    json '.devices[0].benchmarks[0] | [.sizing.buffer_bytes, .sizing.buffer_limited_by, all(.variants[]; .value > 0)]' \
        '[67108864,"a failed allocation",true]'
    json '.devices[0].benchmarks[0].notes | any(contains("a cache may have helped"))' true
}

@test "a device with no memory to spare is skipped, not faulty" {
    misbehave "allocation 1000"
    bench read --json
    same "$status" 0
    json '.devices[0].benchmarks[0] | [.status, .reason]' '["skipped","clCreateBuffer: CL_MEM_OBJECT_ALLOCATION_FAILURE"]'
}

@test "a CPU that the process may use only part of gets no claim" {
    real_opencl pocl
    POCL_MAX_PTHREAD_COUNT=$(($(nproc) + 2)) bench fp32 --json
    json '.devices[0].benchmarks[0].verdict' no-claim
}

@test "a device that is only seen alone is measured alone" {
    real_opencl pocl
    simulate bad rx580 "load crash"
    bench fp32 --json
    measured '["fp32"]'
}

@test "what cannot run says why, and is no fault" {
    simulate cell cell
    OCL_ICD_ASSUME_ICD_EXTENSION=1 bench all
    same "$status" 0
    contains "$output" "Not measured: the device's byte order is not the host's."
}

@test "--bench=help describes each id, and bad ids and budgets are refused" {
    run -0 devinfo --bench=help
    matches "$output" '^fp32 +compute +GFLOP/s +single'
    matches "$output" '^read +memory +GB/s '
    run -2 devinfo --bench=fp32,fp33
    contains "$output" "no benchmark is called 'fp33'"
    run -2 devinfo --bench fp32
    contains "$output" "--bench=ID"
    run -2 devinfo --bench --budget 0
    run -2 devinfo --bench --passive
}
