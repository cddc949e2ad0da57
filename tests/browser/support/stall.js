/** Holds back the code that reads a BVH, so that an opening stays under way. Returns what ends that. */
export async function stallBvhReading(context) {
  const reader = '**/bvh-to-glb-*.js'
  await context.route(reader, () => {})
  return () => context.unroute(reader)
}
