import { emptyLayer, lengthOf } from '../document/motion-layer.ts'
import type { MotionState } from '../editor/motion.ts'
import type { Studio } from '../editor/studio.ts'
import { button, type List, listRow, noteRow, type Panel, type Row } from './items.ts'
import { curveRows } from './motion-curves.ts'
import { gestureRows } from './motion-gestures.ts'
import { backRow, boneLabel, linkButton, missingBoneRows, selectedBone } from './motion-items.ts'
import { linkRows, linksRows } from './motion-links.ts'
import { editingRow, historyButtons, setupRows } from './motion-setup.ts'
import { secondsLabel } from './wording.ts'

/** A page at a time, to keep the headset's board short. */
const PAGES: Record<MotionState['page'], (studio: Studio) => Row[]> = {
  home: homeRows,
  layers: layersRows,
  gestures: gestureRows,
  links: linksRows,
  link: linkRows,
  curves: (studio) => [editingRow(studio), ...curveRows(studio)],
  setup: (studio) => [editingRow(studio), ...setupRows(studio), ...missingBoneRows(studio)],
}

const ABOUT = noteRow('motionNote', 'A motion layer, such as a recoil, plays on top of any clip.')

export function motionPanel(studio: Studio): Panel {
  const { state, layer } = studio.motion
  const isOfOneLayer = ['link', 'curves', 'setup'].includes(state.page)
  return {
    title: isOfOneLayer ? `Motion: ${layer.name}${state.link ? ' (linked)' : ''}` : 'Motion',
    rows: [...(state.page === 'home' ? [ABOUT] : []), ...PAGES[state.page](studio)],
  }
}

function homeRows(studio: Studio): Row[] {
  const { motion, libraryFiles } = studio
  const { layer, isOwn } = motion.chosen
  const isPreviewing = motion.state.preview !== 'off'
  const choose = button({
    id: 'chooseLayer',
    label: `Layer: ${layer.name}`,
    detail: boneLabel(studio, layer.bone),
    tip: 'Choose another motion layer.',
    run: () => motion.store.setState({ page: 'layers' }),
  })
  const preview = button({
    id: 'previewLayer',
    label: 'Preview',
    tip: 'Play the layer on the character. The clip is not changed.',
    isOn: isPreviewing,
    run: () => motion.store.setState({ preview: isPreviewing ? 'off' : 'loop' }),
  })
  const edit = button({
    id: 'editLayer',
    label: isOwn ? 'Edit layer' : 'Edit a copy',
    tip: 'Change its curves, bone and timing, with a live preview.',
    run: () => motion.startEditing(),
  })
  const create = button({
    id: 'newLayer',
    label: 'New layer',
    tip: "Start an empty layer on the selected control's joint.",
    run: () => {
      const { actor, pose } = motion.evaluator
      const anyBone = actor.rig.hips === null ? pose.skeleton.names[pose.skeleton.joints[0] ?? 0] : 'hips'
      motion.adopt(emptyLayer('Layer', selectedBone(studio) ?? anyBone))
      motion.startEditing()
    },
  })
  const gesture = button({
    id: 'layerFromTake',
    label: 'From take',
    tip: 'Make a layer of a gesture that you have recorded.',
    run: () => motion.goTo('gestures'),
  })
  const save = button({
    id: 'saveLayer',
    label: 'Save layer',
    tip: 'Download it as a .motion.json file.',
    run: () => libraryFiles.downloadLayer(layer),
  })
  const open = button({
    id: 'openLayer',
    label: 'Open layer',
    tip: 'Add a .motion.json file to your layers. You can also drop it on the page.',
    needsDesktop: true,
    run: () => void libraryFiles.openLayers(),
  })
  const links = button({
    id: 'showLinks',
    label: 'Links in this clip',
    detail: `${motion.evaluator.part.links.length}`,
    tip: 'Go to, move, edit or remove the layers that the clip plays.',
    run: () => motion.goTo('links'),
  })
  return [
    { id: 'layer', items: [choose] },
    ...missingBoneRows(studio),
    { id: 'use', items: [preview, linkButton(studio)] },
    { id: 'make', items: [edit, create, gesture] },
    { id: 'files', items: [save, open] },
    { id: 'links', items: [links] },
  ]
}

function layersRows(studio: Studio): Row[] {
  const { motion } = studio
  const chosenId = motion.chosen.id
  const entries: List['entries'] = motion.library.entries.map(({ id, layer, isOwn }) => ({
    choose: button({
      id: `layer ${isOwn ? id : layer.name}`,
      label: layer.name,
      detail: secondsLabel(lengthOf(layer)),
      tip: `${isOwn ? 'Your own' : 'Built in'}. It moves: ${boneLabel(studio, layer.bone)}.`,
      isOn: id === chosenId,
      run: () => motion.store.setState({ chosenId: id, page: 'home' }),
    }),
    remove: isOwn
      ? button({
          id: `deleteLayer ${id}`,
          label: `Delete ${layer.name}`,
          tip: 'Remove it from this browser. Clips keep their copies.',
          icon: 'delete',
          run: () => motion.library.remove(id),
        })
      : undefined,
  }))
  const back = backRow(() => motion.store.setState({ page: 'home' }))
  return [{ ...back, items: [...back.items, ...historyButtons(studio)] }, listRow('layers', 'Motion layers', entries)]
}
