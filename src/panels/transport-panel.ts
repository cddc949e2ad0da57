import type { Editor } from '../editor/editor.ts'
import { tweenAtPlayhead } from '../editor/keying.ts'
import type { Studio } from '../editor/studio.ts'
import { bendModeButton } from './bend-mode-button.ts'
import { type Button, button, type Panel } from './items.ts'
import { endChainButton, mirrorButton, toolButtons } from './tool-buttons.ts'

/** What is needed in every minute of work, which in Rest mode is the rigging tools. Both places draw a scrub bar or a timeline along with it. */
export function transportPanel(studio: Studio): Panel {
  const { editor } = studio
  const { history } = editor.state.project
  const edits = [
    button({
      id: 'undo',
      label: 'Undo',
      tip: 'Take back the last step. A whole take is one step.',
      icon: 'undo',
      shortcut: 'Mod+Z',
      isDisabled: !history.canUndo,
      run: () => editor.undo(),
    }),
    button({
      id: 'redo',
      label: 'Redo',
      tip: 'Bring back what was undone.',
      icon: 'redo',
      shortcut: 'Mod+Shift+Z',
      isDisabled: !history.canRedo,
      run: () => editor.redo(),
    }),
  ]
  if (editor.state.mode === 'rest') {
    const rows = [
      { id: 'tools', items: toolButtons(studio) },
      { id: 'history', items: edits },
      { id: 'drawing', items: [mirrorButton(studio), endChainButton(studio)] },
    ]
    return { title: 'Transport', rows }
  }
  return {
    title: 'Transport',
    rows: [
      { id: 'clock', items: clockButtons(editor) },
      { id: 'history', items: edits },
      { id: 'keying', items: [autokeyButton(editor), keyButton(editor), bendModeButton(editor, editor.state.limb)] },
    ],
  }
}

function clockButtons({ transport, state }: Editor): Button[] {
  const [isRecording, isPlaying] = [state.transport === 'recording', state.transport === 'playing']
  const isHalted = transport.state.takeClock === 'halted'
  const arm = transport.clock === 'free' ? 'Start a take.' : 'Arm a take. Time runs while you hold a control.'
  return [
    button({
      id: 'record',
      label: 'Record',
      tip: isRecording ? 'End the take.' : arm,
      icon: isRecording ? 'stop' : 'record',
      shortcut: 'R',
      tone: 'record',
      isOn: isRecording,
      run: () => (isRecording ? transport.stop() : transport.record()),
    }),
    button({
      id: 'toStart',
      label: 'Start',
      tip: 'Go to the start of the clip.',
      icon: 'toStart',
      shortcut: 'Home',
      run: () => transport.seek(0),
    }),
    button({
      id: 'play',
      label: 'Play',
      tip: isPlaying ? 'Pause.' : isHalted ? 'Go on with the take.' : 'Play the clip.',
      icon: isPlaying ? 'pause' : 'play',
      shortcut: 'Space',
      isOn: isPlaying,
      run: () => {
        if (isHalted) transport.resume(transport.state.countInSeconds)
        else if (isPlaying) transport.stop()
        else transport.play()
      },
    }),
  ]
}

function autokeyButton({ session, state }: Editor): Button {
  return button({
    id: 'autokey',
    label: 'Autokey',
    tip: 'Key a control at the playhead whenever you let go of it.',
    icon: 'autokey',
    shortcut: 'A',
    isOn: state.isAutokeyOn,
    run: () => session.setState({ isAutokeyOn: !state.isAutokeyOn }),
  })
}

function keyButton(editor: Editor): Button {
  const { selection, tween } = editor.state
  const hasMoves = editor.evaluators.some(({ part }) => part.unkeyed.length > 0)
  return button({
    id: 'key',
    label: 'Key',
    tip: hasMoves ? 'Key every moved control at the playhead.' : 'Key the selected control where it is.',
    icon: 'key',
    shortcut: 'K',
    tone: hasMoves ? 'unkeyed' : undefined,
    isDisabled: !hasMoves && !selection,
    run: () => {
      const { time } = editor.transport
      if (hasMoves) editor.run([{ do: 'keyMoves', time, tween }])
      else if (selection)
        editor.run([{ do: 'key', ...selection, time, tween: tweenAtPlayhead(editor, selection) ?? tween }])
    },
  })
}
