declare module '#pages/*' {
  const html: string;
  export default html;
}
