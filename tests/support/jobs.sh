# Sourced by scripts that run independent checks side by side, one for each processor, or as many
# as JOBS says.

jobLimit=${JOBS:-$(getconf _NPROCESSORS_ONLN)}
runningJobs=0
failedJobs=0

awaitJob() {
    wait -n || failedJobs=$((failedJobs + 1))
    runningJobs=$((runningJobs - 1))
}

# start COMMAND NAME ARGUMENT...: runs the command in the background, and reports under that name.
start() {
    [ "$runningJobs" -lt "$jobLimit" ] || awaitJob
    (
        trap "echo 'FAILED: $2'" EXIT
        "$@"
        trap - EXIT
        echo "ok: $2"
    ) &
    runningJobs=$((runningJobs + 1))
}

# Waits for every job, and fails if any did.
finish() {
    while [ "$runningJobs" -gt 0 ]; do awaitJob; done
    [ "$failedJobs" = 0 ]
}
