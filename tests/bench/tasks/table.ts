export function printRow(title: string, ...cells: (string | number)[]): void {
  console.log(title.padEnd(14) + cells.map((cell) => cell.toLocaleString('en-US').padStart(14)).join(''));
}
