// Prefix sums across one workgroup, with no subgroup operations.

const kScanSize = 256u;

var<workgroup> scan_sums: array<vec2u, kScanSize>;

struct Scan {
    before: vec2u,  // The sum over the threads before this one.
    total: vec2u,
}

// Every thread of the workgroup must call it.
fn scan(thread: u32, value: vec2u) -> Scan {
    var sum = value;
    for (var reach = 1u; reach < kScanSize; reach *= 4u) {
        scan_sums[thread] = sum;
        workgroupBarrier();
        for (var back = reach; back < 4u * reach && back <= thread; back += reach) {
            sum += scan_sums[thread - back];
        }
        workgroupBarrier();
    }
    scan_sums[thread] = sum;
    workgroupBarrier();
    let total = scan_sums[kScanSize - 1u];
    workgroupBarrier();
    return Scan(sum - value, total);
}
