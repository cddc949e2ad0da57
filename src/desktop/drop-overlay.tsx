import { FileUp } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { useSession, useView } from '../viewport/view.ts'
import { droppedFiles } from './dropped-files.ts'
import { useWindowEvent } from './hooks.ts'

const hasFiles = ({ dataTransfer }: DragEvent): boolean => dataTransfer?.types.includes('Files') ?? false

/** Opens files that are dropped anywhere in the window. */
export function DropOverlay(): ReactNode {
  const { editor, files } = useView()
  const isRigging = useSession(({ mode }) => mode === 'rest')
  // Entering one element comes before leaving the last, so the drag is over the window while this is above zero.
  const [depth, setDepth] = useState(0)

  useWindowEvent('dragenter', (event) => hasFiles(event) && setDepth((count) => count + 1))
  useWindowEvent('dragleave', () => setDepth((count) => Math.max(count - 1, 0)))
  useWindowEvent('dragover', (event) => hasFiles(event) && event.preventDefault())
  useWindowEvent('drop', (event) => {
    setDepth(0)
    if (!event.dataTransfer || !hasFiles(event)) return
    event.preventDefault()
    droppedFiles(event.dataTransfer).then(
      (dropped) => files.drop(dropped),
      (error: Error) => editor.tell('error', error.message),
    )
  })

  if (depth === 0) return null
  return (
    <div className="drop-overlay">
      <FileUp aria-hidden />
      <h2>{isRigging ? 'Drop to add as parts' : 'Drop to open'}</h2>
      <p>A GLB, glTF, VRM or FBX, images, a folder or a zip, a .bunraku project, or a motion layer.</p>
      {!isRigging && <p>A BVH, a VRMA or another motion plays on the character. A prop joins your scene.</p>}
    </div>
  )
}
