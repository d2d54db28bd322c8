<ServerManagerConfiguration>
  <!-- With these, a saved table reopens whole. ParaView's own writers default to appended XML, which
       5.11 cannot read with a recent libexpat. SaveData and OpenDataFile take the first proxy by
       name, so these must sort before those that start with XML. -->
  <ProxyGroup name="internal_writers">
    <Proxy name="WholeTableWriterCore" class="vtkWholeTableWriter"
        base_proxygroup="internal_writers" base_proxyname="XMLDataObjectWriterCore">
      <IntVectorProperty name="DataMode" override="1" command="SetDataMode" number_of_elements="1"
          default_values="1">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Ascii"/>
          <Entry value="1" text="Binary"/>
          <Entry value="2" text="Appended"/>
        </EnumerationDomain>
        <Documentation>How the values are stored.</Documentation>
      </IntVectorProperty>
    </Proxy>
    <PWriterProxy name="WholePTableWriterCore" class="vtkXMLPTableWriter"
        base_proxygroup="internal_writers" base_proxyname="XMLPTableCore">
      <IntVectorProperty name="DataMode" override="1" command="SetDataMode" number_of_elements="1"
          default_values="1">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Ascii"/>
          <Entry value="1" text="Binary"/>
          <Entry value="2" text="Appended"/>
        </EnumerationDomain>
        <Documentation>How the values are stored.</Documentation>
      </IntVectorProperty>
    </PWriterProxy>
  </ProxyGroup>

  <ProxyGroup name="writers">
    <WriterProxy name="WholeTableWriter" class="vtkFileSeriesWriter" file_name_method="SetFileName"
        supports_parallel="1" base_proxygroup="writers" base_proxyname="XMLTableWriter">
      <Documentation>Writes a table, such as a model, to one XML file.</Documentation>
      <SubProxy>
        <Proxy name="Writer" override="1" proxygroup="internal_writers"
            proxyname="WholeTableWriterCore"/>
        <ExposedProperties>
          <Property name="DataMode"/>
          <Property name="EncodeAppendedData"/>
          <Property name="CompressorType"/>
          <Property name="CompressionLevel"/>
        </ExposedProperties>
      </SubProxy>
    </WriterProxy>
    <WriterProxy name="WholePTableWriter" class="vtkFileSeriesWriter" file_name_method="SetFileName"
        supports_parallel="1" base_proxygroup="writers" base_proxyname="XMLPTableWriter">
      <Documentation>Writes a table to an XML file for each rank.</Documentation>
      <SubProxy>
        <Proxy name="Writer" override="1" proxygroup="internal_writers"
            proxyname="WholePTableWriterCore"/>
        <ExposedProperties>
          <Property name="DataMode"/>
          <Property name="EncodeAppendedData"/>
          <Property name="CompressorType"/>
          <Property name="CompressionLevel"/>
          <Property name="HeaderType"/>
          <Property name="UseSubdirectory"/>
        </ExposedProperties>
      </SubProxy>
    </WriterProxy>
  </ProxyGroup>

  <ProxyGroup name="internal_sources">
    <Proxy name="WholePTableReaderCore" class="vtkWholeTableReader"
        base_proxygroup="internal_sources" base_proxyname="XMLPTableReaderCore"/>
  </ProxyGroup>

  <ProxyGroup name="sources">
    <SourceProxy name="WholePTableReader" label="Whole Partitioned Table Reader"
        class="vtkFileSeriesReader" si_class="vtkSIMetaReaderProxy" file_name_method="SetFileName"
        base_proxygroup="sources" base_proxyname="XMLPTableReader">
      <Documentation>Reads a .pvtt table with all its rows and field data.</Documentation>
      <SubProxy>
        <Proxy name="Reader" override="1" proxygroup="internal_sources"
            proxyname="WholePTableReaderCore"/>
        <ExposedProperties>
          <Property name="ColumnArrayInfo"/>
          <Property name="ColumnArrayStatus"/>
          <Property name="TimeArrayInfo"/>
          <Property name="TimeArray"/>
        </ExposedProperties>
      </SubProxy>
      <Hints>
        <ReaderFactory extensions="pvtt pvtt.series"
            file_description="VTK Table (partitioned, read whole)"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
