import { Disposable, FileSystemError, FileType, workspace, type Uri } from 'vscode';

export interface ReadOnlyFile {
  size: number;
  read: () => Promise<Uint8Array>;
}

/** Has VS Code show the addresses of `scheme` as files that cannot be changed. */
export function serveReadOnly(
  scheme: string,
  find: (uri: Uri) => Promise<ReadOnlyFile | undefined>,
): Disposable {
  const fileAt = async (uri: Uri): Promise<ReadOnlyFile> => {
    const file = await find(uri);
    if (!file) throw FileSystemError.FileNotFound(uri);
    return file;
  };
  const refuse = (uri: Uri): never => {
    throw FileSystemError.NoPermissions(uri);
  };
  const nothing = (): Disposable => Disposable.from();
  return workspace.registerFileSystemProvider(
    scheme,
    {
      async stat(uri) {
        const { size } = await fileAt(uri);
        return { type: FileType.File, ctime: 0, mtime: 0, size };
      },
      readFile: async (uri) => (await fileAt(uri)).read(),
      readDirectory: () => [],
      onDidChangeFile: nothing,
      watch: nothing,
      createDirectory: refuse,
      writeFile: refuse,
      delete: refuse,
      rename: refuse,
    },
    { isReadonly: true, isCaseSensitive: true },
  );
}
