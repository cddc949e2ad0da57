/** The node that a converted FBX gets on top, to bring its declared unit and axes to glTF's. */
export const TOP_NODE_NAME = 'FBX scene'
