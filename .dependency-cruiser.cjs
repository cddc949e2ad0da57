/** The folders of `src`, from the top down. A folder may import only from the rows below its own. */
const ROWS = [
  ['app', 'cli', 'game', 'samples'],
  ['xr', 'desktop', 'server'],
  ['viewport'],
  ['panels'],
  ['interaction'],
  ['editor'],
  ['link'],
  ['storage'],
  ['project'],
  ['export'],
  ['commands'],
  ['retarget'],
  ['formats', 'bake', 'review', 'autorig', 'fit'],
  ['evaluate'],
  ['document'],
  ['ground', 'skin'],
  ['rig'],
  ['curves'],
  ['math'],
]

const folders = (names) => `^src/(${names.join('|')})/`
const from = (folder) => ROWS.slice(ROWS.findIndex((row) => row.includes(folder))).flat()

module.exports = {
  forbidden: [
    ...ROWS.flatMap((row, index) =>
      row.map((folder) => ({
        name: `${folder}-imports-only-downward`,
        severity: 'error',
        from: { path: folders([folder]) },
        to: { path: '^src/[^/]+/', pathNot: folders([folder, ...ROWS.slice(index + 1).flat()]) },
      })),
    ),
    {
      name: 'every-folder-has-a-row',
      severity: 'error',
      from: { path: '^src/[^/]+/', pathNot: folders(ROWS.flat()) },
      to: {},
    },
    {
      name: 'no-react-below-the-viewport',
      severity: 'error',
      from: { path: folders(from('panels')) },
      to: { path: '^node_modules/(@types/)?(react|react-dom|@react-three)/' },
    },
    {
      name: 'the-library-runs-anywhere',
      comment: 'It may use neither storage nor what only Node has, and three only for the ground and FBX polygons.',
      severity: 'error',
      from: {
        path: folders(from('project').filter((folder) => folder !== 'ground')),
        pathNot: '^src/formats/fbx/triangulate',
      },
      to: { path: '^node_modules/(@types/)?(three|zustand|idb)/|^(node:)?(fs|path|os|crypto|buffer|url)(/|$)' },
    },
    {
      name: 'no-cycles',
      severity: 'error',
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } },
    },
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
  },
}
