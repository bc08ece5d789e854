/** Such as "12 MB". */
export function sizeText(bytes: number, language?: string): string {
  const [unit, per] =
    bytes >= 1e9 ? ['gigabyte', 1e9] : bytes >= 1e6 ? ['megabyte', 1e6] : ['kilobyte', 1e3];
  return (bytes / per).toLocaleString(language, { style: 'unit', unit, maximumFractionDigits: 1 });
}
