/** Makes the addresses of one unit unique: a repeated one gets `#2` and so on. */
export function createAddressBook(): (address: string) => string {
  const counts = new Map<string, number>();
  return (address) => {
    const count = (counts.get(address) ?? 0) + 1;
    counts.set(address, count);
    return count > 1 ? `${address}#${count}` : address;
  };
}
