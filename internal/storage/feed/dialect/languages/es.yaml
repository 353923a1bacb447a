headers:
  sku:
    [Código de artículo, Código artículo, Cód. artículo, Código de producto, Código del producto, Código producto, Cód. producto, Código interno, Código SKU,
     Referencia interna, Número de artículo, Clave del producto, Código]
  name: [Nombre del producto, Nombre de producto, Nombre producto, Nombre del artículo, Nombre artículo, Nombre, Denominación, Título, Texto breve de material]
  upc: [Código de barras, Código de barra, Código barras, Código barra, Cód. barras, Cód. barra, Código EAN]
  unit_of_measure: [Unidad de medida, Unidad de venta, Unidad medida, Unidad medida base, Unidad, UdM]
  list_price:
    [Precio, Precio de venta, Precio venta, Precio unitario, Precio de lista, Precio lista, Precio normal, Precio sin IVA, Precio neto, Precio 1, PVP,
     Precio público, Precio con IVA]
  currency: [Moneda, Divisa]
  delete_flag: [Eliminado, Borrado]
  price_per: [Unidad de precio, Precio por]
  sale_status: [Estado, Estatus]
  for_sale: [Activo, Habilitado]
  not_for_sale: [Inactivo, Archivado, Bloqueado, Descontinuado, Descatalogado]
fallbacks:
  sku: [Referencia, Clave, Cód.]
  name: [Descripción del producto, Descripción del artículo, Descripción producto, Descripción artículo, Descripción, Detalle, Producto, Artículo]
  description: [Descripción, Descripción del producto, Descripción del artículo]
last_resorts:
  sku: [Artículo]
orders:
  quantity: [Cantidad, Cant., Cantidad pedida]
  price: [Precio de compra, Costo unitario]
  total: [Importe]
  remark: [Observaciones, Descuento]
words:
  "yes": [sí, s, verdadero]
  "no": [falso]
  for_sale: [activo, activa, habilitado, publicado, vigente, alta, nuevo]
  not_for_sale: [inactivo, inactiva, desactivado, deshabilitado, archivado, eliminado, bloqueado, descontinuado, discontinuado, descatalogado, obsoleto, baja, de baja, borrador]
