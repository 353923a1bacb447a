headers:
  sku:
    [Code article, Référence article, Réf. article, Code produit, Référence produit, Réf. produit, Référence interne, Numéro d'article, N° article, N° d'article,
     No article, UGS]
  erp_product_id: [Identifiant produit, ID produit]
  name:
    [Désignation, Désignation article, Désignation produit, Libellé, Libellé article, Libellé produit, Nom du produit, Nom produit, Nom de l'article, Nom article,
     Dénomination du produit, Dénomination, Nom, Intitulé, Titre]
  upc: [Code-barres, Code-barre, Code à barres, Code EAN, Code EAN 13, Gencod, Gencode]
  unit_of_measure: [Unité de vente, Unité de mesure, Unité de base, Unité, Unités, Type d'unité]
  list_price:
    [Prix, Prix de vente, Prix de vente HT, Prix vente HT, Prix HT, Prix unitaire, Prix unitaire HT, PU HT, PV HT, Prix vente, Prix public HT, Prix public, Tarif,
     Tarif HT, Tarif régulier, Prix 1, Prix de vente TTC, Prix TTC, Prix unitaire TTC, Prix public TTC, PV TTC]
  pack: [Conditionnement]
  currency: [Devise]
  delete_flag: [Supprimé]
  variant_option: [Déclinaison, Valeurs de la variante]
  price_per: [Unité de prix, Prix par, Prix pour]
  sale_status: [Statut, État]
  for_sale: [Actif, Actif (0/1), En vente]
  not_for_sale: [Inactif, Archivé, Désactivé, Désactiver, Bloqué, En sommeil]
fallbacks:
  sku: [Référence, Réf.]
  name: [Produit, Article]
last_resorts:
  sku: [N°, Article]
orders:
  quantity: [Quantité, Qté, Quantité commandée]
  price: [PU, Prix d'achat]
  total: [Montant, Montant HT, Total HT]
  remark: [Remarque, Commentaire, Remise]
words:
  "yes": [oui, o, vrai]
  "no": [non, faux]
  for_sale: [actif, activé, disponible, en vente, publié, neuf]
  not_for_sale: [inactif, désactivé, désactivée, archivé, archivée, supprimé, bloqué, arrêté, brouillon, en sommeil, hors vente]
